"""Variables: the one thing in TensorFlow whose value can change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..errors import beyond, explained
from ..i18n import _
from .errors import FailedPreconditionError, InvalidArgumentError, raising
from .graph import SymbolicTensor, as_node, executing_eagerly, open_sessions
from .indexing import forwards, getitem, resolve_key
from .ops import convert_to_tensor
from .tensors import EagerTensor, Tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


class Variable(Tensor):
    """A name for a tensor that `assign` can replace. The second argument is `trainable`, not the dtype."""

    def __init__(
        self, initial_value: Any, trainable: Any = None, *, name: str | None = None, dtype: Any = None
    ) -> None:
        value = convert_to_tensor(initial_value, dtype)
        self.shape, self.dtype = value.shape, value.dtype
        self.trainable = True if trainable is None else trainable
        name = name or "Variable"
        self.name = f"{name}:0"
        self._value = value
        if not executing_eagerly():  # then each session keeps a value of its own
            self._value = SymbolicTensor(name, self._read_in_session, [], self.shape, self.dtype)
            self.name = self._value.name
            assignment = self.assign(value)
            self.initializer = SymbolicTensor("init", lambda _value: None, [assignment], None, self.dtype)
            self._value.graph.initializers.append(self.initializer)

    def _read_in_session(self) -> Any:
        if self.name not in open_sessions[-1].variables:
            raise explained(
                FailedPreconditionError(f"Could not find variable {self.name}. It may be uninitialized."),
                _(
                    "In a graph, a variable has no value at first. Run this first: "
                    "session.run(tf.global_variables_initializer())"
                ),
            )
        return open_sessions[-1].variables[self.name]

    def _write_in_session(self, core: Core) -> Core:
        open_sessions[-1].variables[self.name] = core
        return core

    def read_value(self) -> Any:
        """The tensor that the variable holds now."""
        return self._value

    value = read_value

    def assign(self, value: Any) -> Any:
        """Replace the value by one of the same shape and dtype. In a graph, the result must be run."""
        new = convert_to_tensor(value, self.dtype)
        if not self.shape.is_compatible_with(new.shape):
            raise ValueError(
                f"Cannot assign value to variable '{self.name}': Shape mismatch. The variable shape "
                f"{self.shape}, and the assigned value shape {new.shape} are incompatible."
            )
        if isinstance(self._value, SymbolicTensor):
            return SymbolicTensor("Assign", self._write_in_session, [as_node(new)], self.shape, self.dtype)
        self._value = new
        return _Assigned(self)

    def assign_add(self, delta: Any) -> Any:
        """Add to the value."""
        return self.assign(self + self._of_same_shape(delta))

    def assign_sub(self, delta: Any) -> Any:
        """Subtract from the value."""
        return self.assign(self - self._of_same_shape(delta))

    def _of_same_shape(self, delta: Any) -> Any:
        change = convert_to_tensor(delta, self.dtype)
        if not self.shape.is_compatible_with(change.shape):
            raise InvalidArgumentError(
                f"Cannot update variable with shape {self.shape} using a Tensor with shape {change.shape}"
            )
        return change

    def __getitem__(self, key: Any) -> Any:
        part = getitem(self, key)
        if isinstance(part, EagerTensor):  # only this one tensor gains the method, for `v[0].assign(5)`
            vars(part)["assign"] = lambda value: self._assign_part(key, value)
        return part

    def _assign_part(self, key: Any, value: Any) -> Any:
        changed = self._value.core.clone()
        new = convert_to_tensor(value, self.dtype).core
        if self.dtype.name == "string":
            raise beyond("Assigning to a part of a string variable")
        with raising(InvalidArgumentError):
            items, flipped = forwards(resolve_key(key, int), changed)
            changed[items] = new.expand(changed[items].shape).flip(flipped)
        return self.assign(EagerTensor(changed))

    def _refuse_in_place(self, other: Any) -> Any:
        raise RuntimeError(
            "`variable += value` with `tf.Variable`s is not supported. Use `variable.assign_add(value)`."
        )

    __iadd__ = __isub__ = __imul__ = __itruediv__ = _refuse_in_place

    @staticmethod
    def _of_value(name: str) -> Callable[..., Any]:
        """A method that passes the call on to the tensor that the variable holds."""
        return lambda self, *args, **kwargs: getattr(self._value, name)(*args, **kwargs)

    numpy, __array__, __iter__ = _of_value("numpy"), _of_value("__array__"), _of_value("__iter__")
    __bool__, __int__, __float__ = _of_value("__bool__"), _of_value("__int__"), _of_value("__float__")

    def eval(self, session: Any = None) -> Any:
        """The value in a session."""
        return self._value.eval(session=session)

    def __repr__(self) -> str:
        value = f", numpy={self._value.text()}" if isinstance(self._value, EagerTensor) else ""
        return f"<tf.Variable '{self.name}' shape={self.shape} dtype={self.dtype.name}{value}>"


class _Assigned(Variable):
    """What `assign` returns: the same variable, under the name that TensorFlow shows for it."""

    def __init__(self, variable: Variable) -> None:
        self.__dict__ = vars(variable)  # shared, so that each sees the other's changes

    def __repr__(self) -> str:
        return super().__repr__().replace(self.name, "UnreadVariable", 1)
