"""The usual slips in Immortal Legacy, and what to say about each."""

from ...learning.problems import Slip

NO_CAP = Slip("forgot Guard's cap", "Guard takes off no more than {fall.guard_cap} of what Gymnastics leaves.")
NO_PENALTY = Slip(
    "forgot the stage penalty", "Each stage on the track takes {knockout.penalty_per_stage} off every check."
)
NO_GROWTH = Slip(
    "forgot that fire grows",
    "Each round deals {fire.growth} more than the one before, and above {fire.partly_up_to} you are engulfed.",
)
SLEPT_OFF = Slip("slept off a mark whose cause goes on", "Sleep releases a mark only once its cause has ended.")
NO_SIZE = Slip("left out Size", "Each full {fall.feet_per_size} that is left adds your Size to the damage.")
NO_SOFT = Slip("forgot the soft ground", "It leaves {fall.soft} of the damage, rounded down.")
FLAT_DL = Slip("kept the DL the same", "A drain's DL rises after every check, pass or fail.")
ALL_FREED = Slip("released every mark at once", "Ending a cause releases {recovery.marks_on_relief}; the rest linger.")
NO_ILLNESS_CAP = Slip("went past the cap on illness", "All illnesses together give {illness.most_marks} marks at most.")
NO_KIT = Slip("left out the kit", "It adds {kit.bonus} to the Healing check.")
NO_CLOTHES = Slip("left out the clothing", "Suitable clothes add {clothing.bonus}.")
RAW_TOTAL = Slip(
    "took the whole total off as feet",
    "Only full steps count: {fall.gymnastics_feet} for each {fall.gymnastics_points} points.",
)
SHORT_STAGES = Slip("valued a stage like a Gymnastics step", "Each stage takes off up to {fall.guard_feet}.")
LAST_ROUND = Slip("counted only the last round", "Add up the damage of every round.")
EARLY_RISE = Slip("raised the DL for the first check too", "The first check is at the listed DL.")
