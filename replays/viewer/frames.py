"""Views of the table at chosen moments."""

from itertools import pairwise

from msgspec import Struct

from games.protocol.messages import merge_patch
from games.protocol.views import Names, View, Viewer, view

from .recording import Recording


class Frame(Struct):
    """The view after event `seq`."""

    seq: int
    last_seq: int
    view: View


class Frames(Frame):
    """With a JSON Merge Patch for each of the events that follow."""

    changes: list[View]


def frame(recording: Recording, seq: int, viewer: Viewer, names: Names) -> Frame:
    return Frame(seq, recording.last_seq, view(recording.state(seq), viewer, names))


def frames(recording: Recording, seq: int, count: int, viewer: Viewer, names: Names) -> Frames:
    last = recording.last_seq
    states = recording.states(seq, min(seq + count - 1, last))
    views = [view(state, viewer, names) for state in states]
    return Frames(seq, last, views[0], [merge_patch(*pair) for pair in pairwise(views)])
