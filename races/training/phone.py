"""What the phone page shows and says during a run against the trainer."""

from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from races.core.progress import Progress, Tally
from races.core.trainer import Lead, Trait, lead
from races.core.units import Units, clock
from races.phone import REPORT_EVERY_S, figures, short_distance, spoken_time
from races.training.models import PlanRun

LEVEL_S = 2


def run_reply(run: PlanRun, units: Units) -> dict[str, Any]:
    progress, traits = _progress(run), run.traits
    gap = lead(traits, progress.distance_m, progress.elapsed_s)
    lead_s = gap.seconds
    if run.workout and run.workout.lead_s is not None:
        lead_s = run.workout.lead_s
    side = "level" if abs(lead_s) < LEVEL_S else "ahead" if lead_s > 0 else "behind"
    over, started = run.track is None, progress.started
    topic, speech = _cue(run, progress, gap, _spoken_lead(lead_s, side), units)
    trait_text = f"Trait {gap.trait + 1} of {len(traits)} · {_trait(traits[gap.trait], units)}"
    ended = "Saved in your diary" if run.workout else "Ended with no distance"
    next_up = traits[gap.trait + 1 : gap.trait + 2]
    running = not over and not progress.finished
    apart = f"{short_distance(abs(gap.metres), units)[0]} from the trainer"
    return {
        "now": timezone.now(),
        "position": None,
        "distance_m": progress.distance_m,
        "time_s": None if started is None else progress.elapsed_s,
        "lead_s": round(lead_s, 1),
        "workout": run.workout_id,
        "finished": progress.finished,
        "over": over,
        "clock_started": None if started is None else datetime.fromtimestamp(started, UTC),
        "report_every_s": REPORT_EVERY_S,
        "display": {
            "mood": {"ahead": "good", "behind": "bad"}.get(side, ""),
            "text": {
                "headline": "On pace" if side == "level" else f"{clock(abs(lead_s))} {side}",
                "state": ended if over else "Finished" if progress.finished else trait_text,
                "ahead": apart if running else "",
                "behind": f"Next: {_trait(next_up[0], units)}" if next_up and running else "",
                **figures(progress.distance_m, run.distance_m, progress.elapsed_s, units),
            },
            "markers": {
                "me": round(min(100 * progress.distance_m / run.distance_m, 100), 1),
                "other": round(100 * gap.trainer_m / run.distance_m, 1),
            },
        },
        "cue": {"topic": topic, "text": speech, "urgent": True},
    }


def _progress(run: PlanRun) -> Progress:
    if run.track:
        return Tally.load(run.course, run.track.tally).progress()
    if not (workout := run.workout):
        return Progress()
    distance_m = min(workout.distance_m, run.distance_m)
    finished = distance_m == run.distance_m
    time_s = run.seconds - (workout.lead_s or 0) if finished else workout.elapsed_s
    return Progress(distance_m, round(time_s, 1), workout.started_at.timestamp(), finished)


def _trait(trait: Trait, units: Units) -> str:
    return f"{units.length(trait.distance_m)} at {units.rate(trait.speed_mps)}"


def _spoken_lead(lead_s: float, side: str) -> str:
    if side == "level":
        return "You are level with the trainer."
    return f"You are {spoken_time(lead_s)} {'ahead of' if side == 'ahead' else side} the trainer."


def _cue(
    run: PlanRun, progress: Progress, gap: Lead, verdict: str, units: Units
) -> tuple[str, str]:
    if progress.finished or run.track is None:
        return "finish", f"Finished in {spoken_time(progress.elapsed_s)}. {verdict}"
    trait = run.traits[gap.trait]
    if units.as_pace:
        unit = "mile" if units.miles else "kilometre"
        target = f"{spoken_time(units.unit_m / trait.speed_mps)} per {unit}"
    else:
        unit = "miles" if units.miles else "kilometres"
        target = f"{units.write_rate(trait.speed_mps)} {unit} an hour"
    order = f"Trait {gap.trait + 1}: {short_distance(trait.distance_m, units)[1]} at {target}."
    # The topic changes with the trait, and as the gap grows by ten seconds either way.
    topic = f"{gap.trait}:{int(gap.seconds / 10)}"
    return topic, f"{verdict} {order}" if progress.distance_m else order
