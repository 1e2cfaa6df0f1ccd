import pytest

from races.core.trainer import Lead, Trait, lead
from races.core.units import Units, clock, read_clock

PLAN = [Trait(1000, 4), Trait(1000, 5)]


def test_lead_and_delay_follow_the_traits():
    assert lead(PLAN, 500, 100) == Lead(metres=100, seconds=25, trainer_m=400, trait=0)
    assert lead(PLAN, 1100, 300) == Lead(metres=-150, seconds=-30, trainer_m=1250, trait=1)


def test_the_trainer_waits_at_the_finish():
    assert lead(PLAN, 2000, 500) == Lead(metres=0, seconds=-50, trainer_m=2000, trait=1)


def test_speed_is_the_default_and_pace_a_choice():
    assert Units().rate(10 / 3) == "12.0 km/h"
    assert Units(miles=True).rate(10 / 3) == "7.5 mi/h"
    assert Units(as_pace=True).rate(10 / 3) == "5:00 /km"


def test_a_bare_number_is_never_taken_for_a_pace():
    assert Units().read_rate("12,0") == Units().read_rate("5:00") == pytest.approx(10 / 3)
    with pytest.raises(ValueError, match="minutes:seconds"):
        Units(as_pace=True).read_rate("5.30")


def test_clock_times():
    assert clock(3599.6) == "1:00:00"
    assert read_clock(" 1:02:03,5") == 3723.5
    with pytest.raises(ValueError, match="like 24:30"):
        read_clock("24.30")
