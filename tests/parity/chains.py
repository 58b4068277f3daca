"""A chain of random lines, run on both libraries and compared after every line."""

import numpy as np

import tensorkit
from tensorkit.core.dtypes import cast

from .differences import adds_up, is_known_difference, leaves_strides_open
from .harness import Outcome, as_array, assert_same, assert_same_outcome, new_scope
from .programs import Writer
from .record import as_record, from_record, read, written

_LARGEST = 3000


def _tensors(value):
    values = value if isinstance(value, tuple) else (value,)
    return [each for each in values if type(each).__name__ == "Tensor"]


def _shares(a, b):
    return a.untyped_storage().data_ptr() == b.untyped_storage().data_ptr()


def _adopt_values(theirs, ours):
    """Rounding differences must not build up along the chain."""
    with np.errstate(all="ignore"):
        ours._array[...] = ours._storage.memory.from_host(cast(as_array(theirs), ours.dtype))


def run_chain(random, torch, device, history, excused, length=6, transcript=None):
    """`transcript` gathers what PyTorch did, so that `replay` can check the chain without it."""
    writer = Writer(random)
    theirs, ours = new_scope(torch, device="cpu"), new_scope(tensorkit, device=device)
    line, earlier = writer.start(), []
    for _ in range(length):
        before = theirs.get("x")
        history.append(
            line if before is None else f"{line}  # {before.dtype} {tuple(before.shape)} {before.stride()}"
        )
        numbers = np.abs(as_array(before).astype(complex)) if before is not None else np.zeros(0)
        had_special_values = not np.isfinite(numbers).all()
        # The other operands that the writer makes are at most 8.
        largest_term = 8 * numbers[np.isfinite(numbers)].max(initial=0) if adds_up(line) else 0
        wanted, got = Outcome(line, theirs), Outcome(line, ours)
        writes = "=" in line.partition("(")[0] or "_(" in line or "] = " in line
        try:
            strides = not leaves_strides_open(line, wanted.value)
            assert_same_outcome(wanted, got, strides=strides, largest_term=largest_term)
            if writes and not wanted.error:
                assert_same(theirs["x"], ours["x"])
        except AssertionError:
            if not is_known_difference(line, before, had_special_values, wanted, got):
                raise
            excused.append(line)
            if not (writes or before is None):
                line = writer.line(before)
                continue
            return
        if wanted.error and writes:
            for their_old, our_old in earlier:  # PyTorch may have written half of a result
                _adopt_values(their_old, our_old)
        results = list(zip(_tensors(wanted.value), _tensors(got.value), strict=True))
        for their_old, our_old in earlier:
            assert_same(their_old, our_old)
            _adopt_values(their_old, our_old)
            for their_new, our_new in results:
                if their_new.numel() and their_old.numel():
                    assert _shares(our_new, our_old) == _shares(their_new, their_old), "sharing"
        assert all(x.device.type == tensorkit.device(device).type for _, x in results), "device"
        goes_on = (
            bool(results)
            and results[0][0].numel() <= _LARGEST
            and results[0][0].stride() == results[0][1].stride()
        )
        if transcript is not None:
            options = {"strides": strides, "largest_term": largest_term}
            transcript.append([line, as_record(wanted), options, [written(x) for x, _ in earlier], goes_on])
        if goes_on:
            _adopt_values(*results[0])
            earlier.append(results[0])
            theirs["x"], ours["x"] = results[0]
        line = writer.line(theirs["x"])


def replay(transcript):
    """Check a chain where PyTorch can't run. The answer is how many lines were checked."""
    ours, earlier = new_scope(tensorkit, device="cpu"), []
    for count, (line, record, options, their_earlier, goes_on) in enumerate(transcript):
        wanted, got = from_record(*record), Outcome(line, ours)
        if "ml_dtypes" in str(got.error):  # bfloat16 needs it, and the site may lack it
            return count
        try:
            assert_same_outcome(wanted, got, **options)
            for their_old, our_old in zip(their_earlier, earlier, strict=True):
                if not wanted.error:
                    assert_same(read(*their_old), our_old)
                _adopt_values(read(*their_old), our_old)
        except AssertionError as error:
            raise AssertionError(
                "\n".join([str(error), *(each[0] for each in transcript[: count + 1])])
            ) from None
        if goes_on:
            ours["x"] = _tensors(got.value)[0]
            _adopt_values(_tensors(wanted.value)[0], ours["x"])
            earlier.append(ours["x"])
    return len(transcript)
