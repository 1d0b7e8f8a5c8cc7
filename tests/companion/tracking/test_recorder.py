import numpy as np

from companion.tracking.recorder import MINUTES, Recorder
from tests.companion.tracking.tables import FOREST, new_host, turns

NOISE = np.random.default_rng(0).integers(0, 255, (36, 64, 3), np.uint8)


def recorder_of(store, **more):
    recorder = Recorder(**more)
    recorder.switch(True)
    recorder.note(new_host(store, FOREST).journal.record(), 0)
    return recorder


def test_the_oldest_frames_give_way_to_the_stated_size(store):
    recorder = recorder_of(store, most_bytes=20_000)
    for tick in range(100):
        recorder.add(NOISE, True, None, tick / 10)
    frames = recorder.recording().frames
    assert 15_000 < sum(len(frame.jpeg) for frame in frames) <= 20_000 and frames[-1].time == 9.9


def test_a_still_table_takes_few_frames_and_only_the_last_minutes_are_kept(store):
    recorder = recorder_of(store)
    for tick in range(6000):
        recorder.add(NOISE, False, None, tick / 10)
    assert len(recorder.recording().frames) < 70 and 60 * MINUTES - 6 < recorder.seconds <= 60 * MINUTES


def test_the_record_is_the_game_as_it_stood_at_the_first_frame_that_is_left(store):
    recorder, events = recorder_of(store), turns("red-4", "blue-1")
    for minute, count in enumerate((1, 2, 3, 3, 3, 3, 4, 5)):
        recorder.note(new_host(store, FOREST, events=events[:count]).journal.record(), 60 * minute - 1)
        recorder.add(NOISE, False, None, 60 * minute)
    recording = recorder.recording()
    assert (recording.frames[0].time, recording.before.events, recording.after.events) == (120, events[:3], events)
