"""Plans for the sample and for odd trees, and how they follow the person's decisions."""

import gc
import random
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from arbormark import workspace
from arbormark.library.actions import new_folder, new_link
from arbormark.library.draft import Draft
from arbormark.library.library import Library
from arbormark.progress import Cancelled, Progress
from arbormark.suggest.analysis import Analysis
from arbormark.suggest.decisions import accept, first_choices, reject
from arbormark.suggest.options import Method, Options
from arbormark.suggest.plan import Grade
from arbormark.tree import ROOT, Item
from tests.benchmarks.scoring import embedder
from tests.suggest.plans import analyse, check_whole, edited, suggestion_for, target_of
from tests.support import make_tree, named


@pytest.mark.parametrize("method", list(Method))
def test_each_method_files_the_sample(sample, method):
    analysis = analyse(sample, Options(method=method))
    check_whole(analysis)
    assert target_of(analysis, "Time Out Tokyo") == "Japan"
    assert all(sum(not c.is_new for c in s.candidates) == 3 for s in analysis.plan().suggestions)


@pytest.mark.parametrize("method", list(Method))
@pytest.mark.parametrize("unsorted", [(), (ROOT,)])
def test_an_analysis_is_freed_without_the_cycle_collector(sample, method, unsorted):
    """The window runs that only when the person turns away."""
    gc.disable()
    try:
        analysis = analyse(sample, Options(method=method, unsorted=unsorted, recursive=bool(unsorted)))
        analysis.plan(2)
        corpus = weakref.ref(analysis._learned.corpus)
        del analysis
        assert corpus() is None
    finally:
        gc.enable()


def test_reasons_name_words_an_item_and_the_site(analysis):
    words, closest, site = suggestion_for(analysis, "SQLite FTS5 Extension").candidates[0].reasons
    assert words == "Shared words: database"  # the site's name is left to the last reason
    assert closest == "Close to “Query Language Understood by SQLite”"
    assert site == "Same site as 2 links there: sqlite.org"


def test_a_sites_name_is_still_a_reason_where_it_is_a_topic_too(analysis):
    best = suggestion_for(analysis, "asyncio — Asynchronous I/O — Python documentation").candidates[0]
    assert "python" in best.reasons[0]
    assert best.reasons[-1].endswith("python.org")


def test_a_copy_of_a_filed_link_is_sent_after_it(analysis):
    suggestion = suggestion_for(analysis, "The Man in Seat 61")
    assert target_of(analysis, "The Man in Seat 61") == "Trains"
    assert suggestion.candidates[0].reasons == ("The same address is filed there",)


WORDS = st.sampled_from(["", "bread", "rye bread", "chess", "chess club", "客户端", "<b>", "2019"])


CONTENTS = st.recursive(WORDS, lambda below: st.dictionaries(WORDS, st.lists(below, max_size=6), max_size=3))


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(st.lists(CONTENTS, max_size=12), st.sampled_from(list(Method)), st.booleans())
def test_any_tree_gets_a_whole_plan_and_can_be_followed(contents, method, with_model):
    tree = make_tree(*contents)
    embed = embedder() if with_model else None
    analysis = Analysis.learn(tree, Options(method=method), lambda _: {}, embed, Progress())
    check_whole(analysis)
    plan = analysis.plan()
    later = analysis.follow(
        edited(tree, lambda d: accept(d, tree, plan, first_choices(plan.suggestions[:1])))
    )
    assert [s.item for s in later.plan(1).suggestions] == [item.id for item in later.division.pile]
    assert len(later.second_opinions()) == len(later.division.filed)
    assert len(later.words_that_matter(3)) <= 3


def test_too_little_filed_makes_nothing_sure():
    tree = make_tree(
        {"Bread": ["rye bread", "wheat bread"]}, {"Chess": ["chess club", "chess clock"]}, "spelt bread"
    )
    analysis = analyse(tree)
    assert target_of(analysis, "spelt bread") == "Bread"
    assert suggestion_for(analysis, "spelt bread").grade is not Grade.SURE
    assert analysis.plan().accuracy is None


@pytest.mark.parametrize("name", ["2019", "misc", "Dave"])
def test_a_folder_that_is_no_topic_attracts_nothing_and_is_offered_for_sorting(sample, analysis, name):
    draft = Draft(sample)
    dump = new_folder(draft, analysis.division.home, name)
    draft.move(random.Random(1).sample(analysis.division.filed, 24), dump.id)
    mixed = analyse(draft.tree())
    assert len(mixed.plan().by_target().get(dump.id, ())) <= 1
    assert mixed.mixed_folders() == [(dump.id, 24)]
    assert mixed.without_topic == {dump.id}


@pytest.mark.parametrize("name", ["Guitar", "Money", "News"])
def test_items_of_a_topical_folder_that_is_being_sorted_may_stay(sample, name):
    folder = named(sample, name)
    plan = workspace.analyse(sample, Options(unsorted=(folder.id,))).plan()
    assert len(plan.by_target()[folder.id]) > len(plan.suggestions) / 2
    assert sum(name not in plan.path(sample, s.candidates[0].folder) for s in plan.suggestions) <= 1


@pytest.mark.parametrize("again", [analyse, None], ids=["afresh", "followed"])
class TestLearning:
    @pytest.fixture
    def after(self, sample, analysis, again):
        return lambda edit: (again or analysis.follow)(edited(sample, edit))

    def test_a_rejected_folder_does_not_return(self, sample, after):
        item, japan = named(sample, "Japan Rail Pass"), named(sample, "Japan")
        later = after(lambda draft: reject(draft, {item.id: japan.id}))
        assert japan.id not in [c.folder for c in suggestion_for(later, item.title).candidates]

    def test_a_rejected_new_folder_does_not_return(self, analysis, after):
        first = next(s for s in analysis.plan().suggestions if s.candidates[0].is_new)
        later = after(lambda draft: reject(draft, first_choices([first])))
        assert not suggestion_for(later, analysis.tree.item(first.item).title).candidates[0].is_new

    def test_accepting_part_of_a_new_folder_sends_the_rest_there(self, sample, analysis, after):
        plan = analysis.plan()
        chess = plan.by_target()[next(key for key, f in plan.new_folders.items() if f.title == "Chess")]
        later = after(lambda draft: accept(draft, sample, plan, first_choices(chess[:3])))
        waiting = later.plan().by_target()[named(later.tree, "Chess").id]
        assert {s.item for s in waiting} >= {s.item for s in chess[3:]}

    def test_a_move_draws_what_is_like_it(self, sample, after):
        def file_elsewhere(draft):
            trains = new_folder(draft, ROOT, "Zzz")
            draft.move(
                [item for item in sample.loose_items(named(sample, "Databases").id) if "sqlite" in item.url],
                trains.id,
            )

        assert target_of(after(file_elsewhere), "SQLite FTS5 Extension") == "Zzz"

    def test_a_site_rule_wins(self, sample, after):
        later = after(
            lambda draft: draft.update(named(sample, "Guitar"), sites=("python.org", "sqlite.org/lang"))
        )
        ruled = suggestion_for(later, "asyncio — Asynchronous I/O — Python documentation")
        assert (ruled.grade, ruled.candidates[0].reasons) == (Grade.SURE, ("Your rule: python.org",))
        assert target_of(later, "SQLite FTS5 Extension") == "Databases"

    def test_an_added_link_gets_a_suggestion(self, after):
        later = after(lambda draft: new_link(draft, ROOT, "https://example.org/", "Kyoto temples, Japan"))
        assert target_of(later, "Kyoto temples, Japan") == "Japan"


def test_keywords_draw_items_and_seed_the_weights(sample, tmp_path):
    later = analyse(
        edited(sample, lambda draft: draft.update(named(sample, "Guitar"), keywords=("xkcd", "chords")))
    )
    assert target_of(later, "xkcd") == "Guitar"
    library = Library(tmp_path / "library")
    workspace.keep_words(library, later)
    assert dict(workspace.kept_words(library))["chords"] > 2
    library.close()


def test_any_link_can_be_ranked_and_its_likes_found(sample, analysis):
    page = Item(id=0, parent=ROOT, url="https://example.org/rye", title="Rye sourdough bread")
    assert analysis.rank([page])[0].candidates[0].folder == named(sample, "Baking").id
    similar = analysis.similar(named(sample, "SQLite FTS5 Extension").id, 2)
    assert all("sqlite.org" in sample.item(item_id).url for item_id in similar)


def test_another_tree_guides_without_being_copied(sample):
    pasted = make_tree("Kyoto temples, Japan", "Sourdough bread", "Python decorators")
    analysis = analyse(pasted, like=[sample])
    check_whole(analysis)
    assert analysis.plan().accuracy is None
    assert [target_of(analysis, item.title) for item in pasted.items] == ["Japan", "Baking", "Python"]
    plan = analysis.plan()
    after = edited(pasted, lambda draft: accept(draft, pasted, plan, first_choices(plan.suggestions[:1])))
    assert [after.path(folder.id) for folder in after.folders] == [("Travel",), ("Travel", "Japan")]
    assert target_of(analysis.follow(after), "Sourdough bread") == "Baking"


def test_cancel_stops_the_run(sample):
    progress = Progress(on_step=lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        workspace.analyse(sample, progress=progress)


def test_a_lone_link_beside_subfolders_does_not_make_their_parents_attract(sample):
    work = named(sample, "Work")
    analysis = analyse(
        edited(sample, lambda draft: new_link(draft, work.id, "https://example.org/", "Payslips"))
    )
    assert not [
        folder
        for folder in analysis.plan().by_target()
        if folder > 0 and not analysis.tree.loose_items(folder)
    ]


def test_without_structure_the_ranking_is_the_same(sample, analysis):
    plan, pile = analyse(sample, structure=False).plan(), analysis.division.pile
    assert not plan.new_folders
    assert not plan.dendrogram.leaves
    assert [s.candidates[0].folder for s in plan.suggestions] == [
        s.candidates[0].folder for s in analysis.rank(pile)
    ]


def test_reasons_leave_out_domain_endings_and_plurals():
    tree = make_tree({"Food": ["A recipe, more recipes"]}, {"Code": ["python"]}, "Recipes: the recipe")
    items = {i.id: replace(i, url=f"https://site{i.id}.co.uk/") for i in tree.items}
    words = suggestion_for(analyse(tree.changed(items)), "Recipes: the recipe").candidates[0].reasons[0]
    assert words in ("Shared words: recipe", "Shared words: recipes")


def test_following_can_be_cancelled(sample, analysis):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        analysis.follow(
            edited(sample, lambda d: new_link(d, ROOT, "https://example.org/", "Kyoto")), 0, 0, progress
        )


@pytest.mark.parametrize("most_folders", [1000, 3])
def test_a_quick_answer_is_sure_of_nothing_and_can_be_followed(sample, monkeypatch, most_folders):
    monkeypatch.setattr("arbormark.suggest.analysis._MOST_IN_A_MOMENT", 10)
    monkeypatch.setattr("arbormark.learn.auto_method._MOST_FOLDERS_IN_A_MOMENT", most_folders)
    quick = analyse(sample, quick=True)
    assert target_of(quick, "Time Out Tokyo") == "Japan"
    assert Grade.SURE not in {suggestion.grade for suggestion in quick.plan().suggestions}
    later = quick.follow(edited(sample, lambda d: new_link(d, ROOT, "https://example.org/", "Kyoto, Japan")))
    assert target_of(later, "Kyoto, Japan") == "Japan"


def test_a_quick_answer_for_a_large_tree_waits_for_no_documents(sample, monkeypatch):
    monkeypatch.setattr("arbormark.suggest.analysis._MOST_IN_A_MOMENT", 10)
    asked = []
    monkeypatch.setattr(workspace, "texts_of", lambda tree, progress: asked.append(tree) or {})
    analyse(sample, quick=True)
    assert asked == []
    analyse(sample)
    assert asked == [sample]


def test_a_type_that_every_file_has_is_no_reason():
    tree = make_tree({"Bread": ["rye bread", "wheat bread"]}, {"Chess": ["chess club"]}, "spelt bread")
    files = {item.id: replace(item, url=f"file:///{item.id}.txt") for item in tree.items}
    reasons = suggestion_for(analyse(tree.changed(files)), "spelt bread").candidates[0].reasons
    assert not [reason for reason in reasons if "type" in reason]
