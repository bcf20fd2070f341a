import random

from arbormark.library.draft import Draft
from arbormark.pile import divide
from arbormark.suggest import decisions, revise
from arbormark.suggest.plan import Candidate, Grade, NewFolder, Plan, Suggestion
from arbormark.tree import ROOT
from tests.support import make_tree, named

TREE = make_tree("rye", "spelt", "oak", "ash", {"Food": ["soup"]})
RYE, SPELT, OAK, ASH, FOOD = (named(TREE, title).id for title in ("rye", "spelt", "oak", "ash", "Food"))


def plan_of(targets, *folders):
    suggestions = [
        Suggestion(item, Grade.SURE, tuple(Candidate(key, 0.4) for key in dict.fromkeys((target, FOOD))))
        for item, target in targets.items()
    ]
    return Plan(suggestions=suggestions, new_folders={folder.id: folder for folder in folders})


PLAN = plan_of(
    {RYE: -1, SPELT: -1, OAK: -2, ASH: -2}, NewFolder(-1, FOOD, "Bread"), NewFolder(-2, ROOT, "Trees")
)


def paths(plan, tree=TREE):
    return {s.item: "/".join(plan.path(tree, s.candidates[0].folder)) for s in plan.suggestions}


def fitted(plan, tree, fit=revise.fit):
    return fit(plan, tree, {item.id for item in divide(tree).pile}, {ROOT, *(f.id for f in tree.folders)})


def test_rename_and_move():
    plan = revise.move(revise.rename(PLAN, -1, "Loaves"), -1, -2)
    assert paths(plan)[RYE] == "Trees/Loaves"
    assert list(plan.new_folders) == [-2, -1]
    assert revise.members(plan, -2) == {RYE: -1, SPELT: -1, OAK: -2, ASH: -2}
    assert revise.move(plan, -2, -1) == revise.merge(plan, -2, -1) == plan


def test_merging_into_a_candidate_does_not_offer_it_twice():
    assert [c.folder for c in revise.merge(PLAN, -1, FOOD).suggestions[0].candidates] == [FOOD]


def test_after_dissolving_the_next_candidate_is_not_called_sure():
    plan = revise.dissolve(revise.move(PLAN, -2, -1), -1)
    assert paths(plan) == {RYE: "Food", SPELT: "Food", OAK: "Food/Trees", ASH: "Food/Trees"}
    assert [s.grade for s in plan.suggestions] == [Grade.UNSURE, Grade.UNSURE, Grade.SURE, Grade.SURE]


def test_the_rest_of_a_partly_accepted_folder_points_at_the_real_one():
    decisions.accept(draft := Draft(TREE), TREE, PLAN, {RYE: -1})
    plan = fitted(PLAN, draft.tree())
    assert plan.suggestions[0].candidates[0].folder == named(draft.tree(), "Bread").id
    assert list(plan.new_folders) == [-2]


def test_a_rejected_folder_goes_at_once_and_so_does_an_emptied_one():
    decisions.reject(draft := Draft(TREE), {OAK: -2, ASH: -2})
    plan = fitted(PLAN, draft.tree())
    assert paths(plan)[OAK] == "Food"
    assert list(plan.new_folders) == [-1]


def test_a_proposal_renamed_like_a_real_folder_beside_it_becomes_that_folder():
    plan = fitted(revise.rename(PLAN, -2, "Food"), TREE, revise.refit)
    assert list(plan.new_folders) == [-1]
    assert [c.folder for c in plan.suggestions[2].candidates] == [FOOD]


def test_nothing_is_proposed_for_or_below_a_deleted_folder():
    plan = revise.fit(PLAN, TREE, {RYE, OAK}, {ROOT})
    assert [[c.folder for c in s.candidates] for s in plan.suggestions] == [[], [-2]]


def test_the_persons_shaping_outlives_the_next_plan():
    later = plan_of(
        {RYE: -2, SPELT: -2, OAK: -1, ASH: FOOD}, NewFolder(-2, FOOD, "Grain"), NewFolder(-1, ROOT, "Wood")
    )
    plan = revise.carry_over(revise.rename(PLAN, -2, "Forest"), later)
    assert paths(plan) == {RYE: "Food/Grain", SPELT: "Food/Grain", OAK: "Forest", ASH: "Forest"}
    assert plan.new_folders[-1].title == "Grain"


def test_a_folder_of_folders_keeps_its_id_and_its_new_name():
    nested = plan_of(
        {RYE: -2, OAK: -3},
        NewFolder(-1, ROOT, "Plants"),
        NewFolder(-2, -1, "Grain"),
        NewFolder(-3, -1, "Wood"),
    )
    assert revise.carry_over(nested, nested) == nested
    assert paths(revise.carry_over(revise.rename(nested, -1, "Flora"), nested)) == {
        RYE: "Flora/Grain",
        OAK: "Flora/Wood",
    }


def test_a_merge_outlives_the_next_plan():
    assert set(paths(revise.carry_over(revise.merge(PLAN, -1, -2), PLAN)).values()) == {"Trees"}


def test_any_run_of_revisions_leaves_a_whole_plan():
    chance = random.Random(0)

    def random_plan():
        folders = [NewFolder(-n, chance.choice([FOOD, *range(1 - n, 1)]), f"new {n}") for n in range(1, 5)]
        return plan_of(
            {item: chance.choice([FOOD, -1, -2, -3, -4]) for item in (RYE, SPELT, OAK, ASH)}, *folders
        )

    plan = PLAN
    for _ in range(3000):
        key, other = chance.choice([*plan.new_folders, None]), chance.choice([*plan.new_folders, FOOD])
        if key is None:
            plan = revise.carry_over(plan, fitted(random_plan(), TREE))
        else:
            plan = chance.choice([revise.move, revise.merge, lambda p, k, _: revise.dissolve(p, k)])(
                plan, key, other
            )
        quickly, plan = fitted(plan, TREE, revise.refit), fitted(plan, TREE)
        assert quickly == plan
        seen = [ROOT, FOOD]
        for folder in plan.new_folders.values():
            assert folder.parent in seen
            seen.append(folder.id)
        assert [s.item for s in plan.suggestions] == [RYE, SPELT, OAK, ASH]
        assert all(c.folder in seen for s in plan.suggestions for c in s.candidates)
