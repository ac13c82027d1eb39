"""The best play beside the Storm model checker, and beside the plain odds."""

import sys
import tempfile
from pathlib import Path

import stormpy

from hazards_core import example, example_names, ordeal, samples
from hazards_core.engine.values import replace

from .engine import medians
from .questions import HEAVY

# A run of checks, each of which costs a failure if it is not passed, with one Fate point at most on each.
# `seen` is 0 before the roll. After it, it is the die's face, or else only what that means: 1 a pass, 2 a near miss.
MODEL = """mdp
formula need = {dl} + {step} * made + {penalty} * min(failures, {stages}) - {modifier};
formula going = made < {checks} & failures < {fatal};
formula plain = max(0, min(10, 11 - need)) / 10;
formula after = max(0, min(10, 11 + {after} - need)) / 10;
formula before = max(0, min(10, 11 + {before} - need)) / 10;
module ordeal
    made : [0..{checks}]; failures : [0..{fatal}]; fate : [0..{fate}] init {fate}; seen : [0..{most_seen}];
    [] going & seen = 0 -> {roll};
    [] going & seen = 0 & fate > 0 -> before : {spend} & {on} + 1 - before : {spend} & {on} & {fail};
    [] seen > 0 -> {on} & (failures' = failures + ({passes} ? 0 : 1));
    [] seen > 0 & fate > 0 -> {spend} & {on} & (failures' = failures + ({passes_after} ? 0 : 1));
    [] seen > 0 & fate > 0 -> plain : {spend} & {on} + 1 - plain : {spend} & {on} & {fail};
    [] !going -> true;
endmodule
label "dead" = failures = {fatal};
"""
UPDATES = {
    "spend": "(fate' = fate - 1)",
    "on": "(made' = made + 1) & (seen' = 0)",
    "fail": "(failures' = failures + 1)",
}
BY_FACE = {
    "roll": " + ".join(f"1/10 : (seen' = {face})" for face in range(1, 11)),
    "most_seen": 10,
    "passes": "seen >= need",
    "passes_after": "seen + {after} >= need",
}
BY_MEANING = {
    "roll": "plain : (seen' = 1) + after - plain : (seen' = 2) + 1 - after : (seen' = 3)",
    "most_seen": 3,
    "passes": "seen = 1",
    "passes_after": "seen <= 2",
}


def rounds():
    scenario = HEAVY["best-play-200-rounds"]
    (check,), who = scenario.events, scenario.character
    fatal = who.full_hp(scenario.rules) // check.on_failure[0].damage + 1
    numbers = {"dl": check.dl, "step": 0, "penalty": 0, "checks": check.occurrences(scenario.until), "fatal": fatal}
    return scenario, numbers | {"modifier": who.modifier(check.skill)}


def famine():
    scenario = ordeal(replace(samples.FARMER, fate=3, spend_fate="best"), "12 days").then("start", what="starving")
    drain, track = scenario.rules.starving, scenario.rules.knockout
    numbers = {"dl": drain.dl, "step": drain.step, "penalty": track.penalty_per_stage, "fatal": track.fatal_marks}
    return scenario, numbers | {
        "checks": len(scenario.checks_ahead(99)),
        "modifier": samples.FARMER.modifier("stamina"),
    }


def storm(path, scenario, numbers, rolls):
    """A function that builds and solves the model. Parsing it is not timed."""
    fate = scenario.rules.fate
    numbers = numbers | {"fate": scenario.character.fate, "before": fate.before, "after": fate.after}
    text = MODEL.format(**numbers, **UPDATES, **rolls, stages=scenario.rules.knockout.stages)
    path.write_text(text.replace("{after}", str(fate.after)))
    program = stormpy.parse_prism_program(str(path))
    question = stormpy.parse_properties('Pmin=? [F "dead"]', program)

    def solve():
        model = stormpy.build_model(program, question)
        return stormpy.model_checking(model, question[0], only_initial_states=True).get_value(model.initial_states[0])

    return solve


def race():
    print("| Question | Ours | Storm, with the face in the state | Storm, with its meaning alone |\n|---|---|---|---|")
    for words, (scenario, numbers) in {"200 rounds, 5 Fate": rounds(), "Twelve hungry days, 3 Fate": famine()}.items():
        with tempfile.TemporaryDirectory() as folder:
            others = [storm(Path(folder, "model.nm"), scenario, numbers, rolls) for rolls in (BY_FACE, BY_MEANING)]
        odds = scenario.odds()
        assert odds.exact and all(abs(other() - odds.dead) < 1e-5 for other in others)
        ours, *theirs = medians(scenario.odds, *others, rounds=5)
        cells = [f"{each * 1000:,.1f} ms ({each / ours:.1f}×)" for each in theirs]
        print(f"| {words} | {ours * 1000:,.1f} ms | {' | '.join(cells)} |", flush=True)


def shipped():
    print("\n| Ordeal | Plain odds | With Fate well spent | As a multiple |\n|---|---|---|---|")
    for name in sys.argv[1:] or example_names("ordeal"):
        scenario = example(name)
        assert scenario.best_odds().exact
        plain, best = medians(scenario.odds, scenario.best_odds)
        print(f"| {scenario.title} | {plain * 1000:.1f} ms | {best * 1000:.1f} ms | {best / plain:.0f}× |", flush=True)


if __name__ == "__main__":
    race()
    shipped()
