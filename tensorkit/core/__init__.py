"""What a tensor is. Read the files in this order:

1. `layout.py`: shape, strides and offset. They say which slot holds each element.
2. `dtypes.py`: what one element is.
3. `devices.py`: where the elements live: the CPU's memory, or a GPU's.
4. `sketch.py`: those three together, which is a tensor without its elements.
5. `storage.py`: the elements: one flat run of slots, on one device.
6. `tensor.py`: a storage, a layout and a dtype, held together. That is all a tensor is.

Those six are the idea. The last two say what happens when you call an operation:

7. `plans.py`: an operation gives a view, computes a new tensor, or fills one.
8. `dispatch.py`: the one door that every call goes through.

Then pick an operation in `../ops/`. `views.py` is a good start.
"""
