import gc
import threading
import uuid
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from semcat_core import InputError, Run, RunSpec
from semcat_core.archive.saved_run import encode, load
from semcat_core.corpus.dataset import TOY
from semcat_core.engine.names import NOTE
from semcat_core.figures.view import View
from semcat_core.io import cache
from semcat_core.io.memory import MemoryCache
from semcat_core.workspace import run_cache, run_records
from semcat_core.workspace.record import KeptFiles
from semcat_core.workspace.store import KEPT_RECENT, Store
from tests.streams import planted_files


def view_of(store, run_id):
    record = store.read(run_id)
    return View(run_records.run_of(store, record), record.position, store.names(record))


def first_category(store, run_id):
    return next(iter(view_of(store, run_id).categories("whispers").values()))


def name_first_category(store, run_id, name):
    placement = view_of(store, run_id).placement("whispers")
    store.set_names(run_id, placement.naming(first_category(store, run_id).number, name))


def uploaded(store, spec, name="own.tsv"):
    """The spec, on an uploaded copy of its stimuli."""
    upload = store.keep_upload({name: spec.data.stimuli.read_bytes()})
    return spec.changed(data={"stimuli": upload})


@pytest.fixture
def kept(store, spec):
    """The id of a saved run with one named category."""
    run_id = run_records.start(store, spec, 200, {})
    name_first_category(store, run_id, "beasts")
    run_records.keep(store, run_id, store.read(run_id), "  My \n run ")
    return run_id


def test_save_list_rename_and_delete(store, kept):
    (entry,) = store.entries()
    assert (entry.id, entry.record.title, entry.record.position) == (kept, "My run", 200)
    run_records.keep(store, kept, entry.record, "My run")
    store.update(kept, lambda record: record.titled("Renamed"))
    assert [entry.record.title for entry in store.entries()] == ["Renamed"]
    assert len(list(store.folder.rglob("*.semcat"))) == 1
    with pytest.raises(InputError, match="needs a title"):
        store.update(kept, lambda record: record.titled(" "))
    store.delete(kept)
    assert store.entries() == list(store.folder.rglob("*.semcat")) == []


@pytest.mark.parametrize("fate", ["deleted", "changed"])
def test_a_saved_run_outlives_its_files(store, spec, kept, fate):
    before = first_category(store, kept)
    if fate == "deleted":
        spec.data.stimuli.unlink()
    else:
        planted_files(spec.data.stimuli.parent, 250)
        assert run_records.start(store, spec, 0, {}) != kept
    assert first_category(store, kept) == before
    assert before.name == "beasts"


def test_a_download_opens_for_another_visitor_and_nothing_else_does(store, kept):
    record, other = store.read(kept), Store(uuid.uuid4().hex)
    assert other.entries() == []
    assert other.read(kept) is other.read(f"../../{store.folder.name}/runs/{kept}") is None
    content = encode(run_records.run_of(store, record), 200, record.title, store.names(record))
    theirs = run_records.add_file(other, "../../x.semcat", content)
    assert first_category(other, theirs) == first_category(store, kept)
    name_first_category(other, theirs, "animals")
    other.delete(kept)
    assert first_category(store, kept).name == "beasts"
    with pytest.raises(InputError):
        Store(f"../visitors/{store.folder.name}")


def test_saving_under_another_title_keeps_the_earlier_save(store, kept):
    second = run_records.keep(store, kept, store.read(kept).changed(position=300), "Later")
    runs = [load(store.folder / store.read(key).archive) for key in (kept, second)]
    assert [(run.title, run.position) for run in runs] == [("My run", 200), ("Later", 300)]


def test_a_rename_outlasts_a_change_of_settings_and_back(store, spec, kept):
    other = run_records.start(store, spec.changed(seed=5), 300, after=store.read(kept))
    (category,) = (c for c in view_of(store, other).categories("whispers").values() if c.given)
    placement = view_of(store, other).placement("whispers")
    store.set_names(other, placement.naming(category.number, "animals"))
    assert run_records.start(store, spec, 200, after=store.read(other)) == kept
    assert first_category(store, kept).name == "animals"


def test_names_come_to_the_same_words_uploaded_again_and_go_with_the_last_copy(store, spec):
    first = run_records.start(store, uploaded(store, spec), 200)
    name_first_category(store, first, "beasts")
    again = run_records.start(store, uploaded(store, spec, "renamed.tsv"), 200)
    store.delete(first)
    assert first_category(store, again).name == "beasts"
    store.delete(again)
    assert not any(b"beasts" in path.read_bytes() for path in store.folder.rglob("*.json"))


def test_names_from_a_file_and_names_about_other_data_keep_apart(store, kept):
    record = store.read(kept)
    run = run_records.run_of(store, record)
    theirs = dict.fromkeys(store.names(record), "creatures")
    opened = run_records.add_file(store, "x.semcat", encode(run, 200, "Theirs", theirs))
    assert [first_category(store, key).name for key in (kept, opened)] == ["beasts", "creatures"]
    toy = store.read(run_records.start(store, RunSpec(data=TOY), 0, after=record))
    assert run_records.shared_names(store, toy, run_records.run_of(store, toy)) == {}


def test_saving_does_not_throw_away_the_checkpoints(store, spec, tmp_path):
    spec = spec.changed(data=planted_files(tmp_path, 1100), learners=["whispers"])
    run_id = run_records.start(store, spec, 1100, {})
    run_records.keep(store, run_id, store.read(run_id), "Long")
    track = run_records.run_of(store, store.read(run_id)).tracks["whispers"]
    assert list(track._replayed.history.checkpoints) == [1000]
    assert track.reproduces()
    assert track.history is not run_cache.run_of(spec).tracks["whispers"].history


def test_bad_data_starts_nothing(store, spec, tmp_path):
    with pytest.raises(InputError, match=r"x\.semcat"):
        run_records.add_file(store, "x.semcat", b"\x00\x01")
    with pytest.raises(InputError, match=r"gone\.csv"):
        data = spec.data.model_copy(update={"gold": tmp_path / "gone.csv"})
        run_records.start(store, spec.changed(data=data), 0, {})
    assert not store.folder.exists()


@pytest.mark.parametrize(
    ("text", "cause"), [('{"form', "damaged"), ('{"format": 3, "semcat": "9.0"}', "newer")]
)
def test_a_record_that_cannot_be_read_is_listed_and_left_alone(store, spec, text, cause):
    run_id = run_records.start(store, spec, 0, {})
    path = store.folder / "runs" / f"{run_id}.json"
    path.write_text(text)
    assert cause in store.entries()[0].problem
    assert store.latest() is None
    assert run_records.start(store, spec, 0, {}) != run_id
    assert path.read_text() == text


def test_old_runs_go_unless_they_hold_something_of_the_visitors(store, spec, kept):
    named = run_records.start(store, spec.changed(seed=1), 50, {})
    store.set_names(named, {NOTE: "Mine"})
    upload = store.keep_upload({"own.tsv": spec.data.stimuli.read_bytes()})
    own = run_records.start(store, spec.changed(data={"stimuli": upload}), 0, {})
    plain = [
        run_records.start(store, spec.changed(seed=n), 0, {}) for n in range(2, KEPT_RECENT + 6)
    ]
    assert {entry.id for entry in store.entries()} == {kept, named, own, *plain[-KEPT_RECENT:]}
    assert upload.exists()
    store.delete(own)
    assert not upload.exists()


def test_five_tabs_lose_none_of_each_others_names(store, spec):
    def name(number):
        Store(store.folder.name).set_names(run_id, {f"key{number}": "name"})

    run_id = run_records.start(store, spec, 0, {})
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(name, range(30)))
    assert len(store.names(store.read(run_id))) == 30


def test_uploads_stay_in_their_folder_and_none_is_lost(store):
    names = [
        "../../up.txt",
        "/top.txt",
        r"C:\a\b.txt",
        "a/1.txt",
        "b/1.txt",
        "..",
        "字" * 200 + ".txt",
    ]
    folder = store.keep_upload({name: name.encode() for name in names})
    files = [path for path in store.folder.rglob("*") if path.is_file()]
    files.remove(store.folder / "lock")
    assert all(path.is_relative_to(folder) for path in files)
    assert sorted(path.read_text(encoding="utf-8") for path in files) == sorted(names)
    with pytest.raises(InputError, match="too like"):
        store.keep_upload({"a?.txt": b"1", "a*.txt": b"2"})


def test_memory_holds_the_latest_runs_and_those_that_are_open(spec):
    held = run_cache.run_of(spec)
    others = [weakref.ref(run_cache.run_of(spec.changed(seed=seed))) for seed in range(1, 12)]
    gc.collect()
    assert sum(other() is not None for other in others) == run_cache.KEPT_RUNS
    assert run_cache.run_of(spec) is held


def test_an_edited_file_is_read_again(spec):
    assert len(run_cache.run_of(spec)) == 300
    planted_files(spec.data.stimuli.parent, 250)
    assert len(run_cache.run_of(spec)) == 250


def test_tabs_that_want_one_value_wait_for_it_and_can_be_cancelled(spec):
    recent, begun, may_finish = MemoryCache(1), threading.Event(), threading.Event()

    def slowly():
        begun.set()
        may_finish.wait()
        return Run(spec)

    def cancel(fraction, message):
        raise TimeoutError(message)

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(recent.get, "key", slowly)
        begun.wait()
        second = pool.submit(recent.get, "key", lambda: Run(spec))
        try:
            with pytest.raises(TimeoutError, match="Waiting"):
                recent.get("key", lambda: Run(spec), cancel)
        finally:
            may_finish.set()
    assert first.result() is second.result()


def test_a_name_stays_with_its_words_when_the_file_is_edited(store, spec):
    run_id = run_records.start(store, spec, 200)
    name_first_category(store, run_id, "beasts")
    members = set(first_category(store, run_id).members)
    text = spec.data.stimuli.read_text()
    spec.data.stimuli.write_text("".join(text.splitlines(keepends=True)[1:]))
    categories = view_of(store, run_id).categories("whispers").values()
    (named,) = (set(category.members) for category in categories if category.given)
    assert len(named ^ members) <= 1


@pytest.mark.parametrize("user", ["item", "job"])
def test_an_upload_and_its_cache_go_with_their_last_user(store, spec, user):
    spec, job = uploaded(store, spec), store.jobs_folder / "one"
    upload, run_id = spec.data.stimuli, run_records.start(store, spec, 0)
    prepared = cache.DiskCache("text", (), lambda text, file: file.write(text), lambda f: f.read())
    cache.note_origin(upload, run_id)
    prepared.write(run_id, "", b"private")
    if user == "job":
        store.hold_for_job(job, [upload])
    else:
        store.change(KeptFiles, lambda files: files.with_file("ages", upload))
    store.delete(run_id)
    assert upload.exists() and prepared.read(run_id, "")
    if user == "job":
        store.delete_job(job)
    else:
        store.change(KeptFiles, lambda files: files.with_file("ages", None))
    assert not upload.exists() and not prepared.read(run_id, "")
