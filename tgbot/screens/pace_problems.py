"""What is wrong with the arguments of /new, and what to type instead."""

from tgbot.domain.parsing.durations import PaceProblem
from tgbot.languages import phrase

PACE_PROBLEMS = {
    PaceProblem.UNKNOWN_WORD: phrase(
        "I don’t know “{text}”. Use live, brisk, slow, short, turn= or hide=, as in:\n"
        "{new} turn=12h hide=30m"
    ),
    PaceProblem.NO_UNIT: phrase("“{text}” needs a unit: s, m, h or d, as in:\n{new} turn=12h"),
    PaceProblem.BAD_DURATION: phrase(
        "I can’t read a time in “{text}”. Give a number and a unit, as in:\n{new} turn=1h30m"
    ),
    PaceProblem.AMBIGUOUS_NUMBER: phrase(
        "“{text}” could be thousands or a decimal. Write it like 1500s or 1.5h."
    ),
    PaceProblem.OUT_OF_RANGE: phrase(
        "“{text}” is out of range. Choose a time from {shortest} to {longest}."
    ),
    PaceProblem.CONFLICT: phrase(
        "“{text}” contradicts what came before it. Give the pace and each clock only once."
    ),
}
