"""Asking any program for its answers: CSV on its stdin, and one number a line on its stdout."""

import os
import reprlib
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import ceil
from select import select

from symbolic.errors import InputError
from verify import workers
from verify.guard.answers import Answers, Tail, patience, require_posix, waited
from verify.guard.cases import Case, Values
from verify.guard.tables import questions

_PARTS = 5
_FIRST_WAIT, _LEAST_WAIT = 1 / 5, 1 / 30  # on several cases, as shares of the timeout
_UNSET = 1.5  # seconds that stand for the timeout in those shares, if the user set none
_LONGEST_LINE = 1 << 20
_CANNOT_RUN = (126, 127)  # the shell's statuses for a program that is not executable, or not there


def ask_program(command: str, cases: Sequence[Case], timeout: float | None) -> Answers:
    """Run the shell ``command`` on all the cases at once.

    Most programs print nothing until they finish, so silence does not tell slow from stuck. After a short
    silence the cases are sent again in smaller batches. Only a single case is given the whole limit, and
    only its silence is a hang. What single cases take, start-up included, sets the wait for the others.
    """
    require_posix()
    if not command.strip():
        raise InputError("the command is empty")
    with suppress(workers.OutOfTime):
        return _run(command, cases, _FIRST_WAIT * (timeout or _UNSET))
    answers, batches, wait = Answers(), [cases[:1], cases[1:]], _LEAST_WAIT * (timeout or _UNSET)
    limit, times = patience(timeout, None), list[float]()
    while batches and not answers.fault:
        batch, began = batches.pop(0), time.monotonic()
        if len(batch) == 1:
            more = _run_one(command, batch[0], cases[0], limit, timeout)
            wait = min(limit, max(wait, 3 * (time.monotonic() - began)))
        else:
            try:
                more = _run(command, batch, wait)
            except workers.OutOfTime:
                size = ceil(len(batch) / _PARTS)
                batches[:0] = [batch[i : i + size] for i in range(0, len(batch), size)]
                continue
        answers = Answers(answers.found + more.found, more.fault, more.printed or answers.printed)
        times.append(time.monotonic() - began)  # the least of which is taken for its start-up
        usual = (sum(times) - len(times) * min(times)) / max(1, len(answers.found))
        limit = patience(timeout, usual, start_up=min(times))
    return answers


def _run_one(command: str, case: Case, easiest: Case, limit: float, timeout: float | None) -> Answers:
    """The easiest case goes along, since readers such as NumPy's give a table of one row another shape."""
    try:
        answers = _run(command, [easiest, case], limit)
    except workers.OutOfTime:
        trouble = f"timed out: it did not answer and exit {waited(limit, timeout)}"
        return Answers([trouble], f"at {case} the program {trouble}")
    return replace(answers, found=answers.found[1:])


def _run(command: str, cases: Sequence[Case], silence: float) -> Answers:
    rows, printed = sum(case.length or 1 for case in cases), Tail()
    try:
        numbers, status, fault = workers.run(lambda: _listen(command, cases, rows, silence), printed=printed)
    except workers.Died as death:  # the program signalled its whole process group
        numbers, status, fault = [], death.status, ""
    if not fault and status in _CANNOT_RUN and not numbers:
        raise InputError(f"cannot run the command: {str(printed) or command}")
    if not fault and status:
        fault = f"{workers.ending(status)} after {len(numbers)} of {rows} lines"
    # Where vectors have one number for an answer, it may be printed once, or on each of their rows.
    least = sum(len(case.digits) for case in cases)
    if not fault and len(numbers) < least:
        fault = f"printed too few lines: {len(numbers)} for {least} {'rows' if least == rows else 'cases'}"
    if not fault and len(numbers) not in (least, rows):
        fault = f"printed {len(numbers)} lines, for {least} cases in {rows} rows"
    if fault:  # there is no telling which line answers which row
        return Answers(fault=f"the program {fault}", printed=str(printed))
    stream, counts = iter(numbers), (len(c.digits) if len(numbers) == least else c.length for c in cases)
    found = [_answer(case, tuple(islice(stream, count))) for case, count in zip(cases, counts, strict=True)]
    return Answers(found, printed=str(printed))


def _answer(case: Case, lines: Values) -> Values | str:
    if not case.is_vector and len(set(map(repr, lines))) > 1:
        return "printed different numbers for the rows of one case"
    return lines[: len(case.digits)]


def _listen(command: str, cases: Sequence[Case], most: int, silence: float) -> tuple[list[float], int, str]:
    """The numbers, the exit status and any fault. It runs in a worker, and the program ends with that."""
    with tempfile.TemporaryFile() as table:  # a file, so that a program which never reads blocks nobody
        table.write(questions(cases).encode())
        table.seek(0)
        process = subprocess.Popen(command, shell=True, stdin=table, stdout=subprocess.PIPE)
    numbers: list[float] = []
    for line in _lines(process, silence):
        try:
            numbers.append(float("nan" if line == "NA" else line))  # R's missing value
        except ValueError:
            return [], 0, f"printed {reprlib.repr(line)} as line {len(numbers) + 1}, which is not a number"
        if len(numbers) > most:
            return [], 0, f"printed too many lines: more than one for each of the {most} rows"
    return numbers, process.returncode, ""


def _lines(process: subprocess.Popen[bytes], silence: float) -> Iterator[str]:
    """Each line that is not blank, until the program ends. OutOfTime if one is too long in coming."""
    assert process.stdout
    pipes, pending, deadline = [process.stdout.fileno()], b"", time.monotonic() + silence
    # The pipe's end is no sign: the program may close it and hang, or leave it open in a child of its own.
    while time.monotonic() < deadline:
        ended = process.poll() is not None
        ready = bool(select(pipes, [], [], 0 if ended else 0.005)[0])
        data = os.read(pipes[0], 1 << 16) if ready else b""
        if ready and not data:
            pipes = []
        pending, finished = pending + data, ended and not data
        *whole, pending = (pending + b"\n" * (finished or len(pending) > _LONGEST_LINE)).split(b"\n")
        for line in filter(None, map(bytes.strip, whole)):
            deadline = time.monotonic() + silence
            yield line.decode("utf-8-sig", errors="replace")
        if finished:
            return
    raise workers.OutOfTime
