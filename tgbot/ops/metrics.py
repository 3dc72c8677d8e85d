"""What /metrics reports, beside the process's own figures."""

from prometheus_client import Counter, Gauge

UPDATES = Counter("cheater_updates", "Updates from Telegram, by what became of them", ["fate"])
STEPS = Counter("cheater_steps", "Steps committed")
SET_ASIDE = Counter("cheater_set_aside", "Inputs and states that could not be used")
WRITES = Counter("cheater_writes", "Sends, edits and pins, by how they ended", ["result"])
QUEUED = Gauge("cheater_paint_queue", "Messages that wait for the shared rate limit")
POLLING = Gauge("cheater_polling", "1 in the process that polls Telegram")
POLLING_LAG = Gauge("cheater_unheard_seconds", "Time since any process last polled Telegram")

# The whole bot's figures, which `stats` prints too. Each is a gauge named cheater_<name>.
FIGURE_LABELS = {
    "groups": "Groups",
    "people": "People",
    "open_games": "Open games",
    "finished_games": "Finished games",
    "open_games_played_last_day": "Open games played in the last day",
    "games_finished_last_day": "Games finished in the last day",
    "games_finished_last_week": "Games finished in the last week",
}
