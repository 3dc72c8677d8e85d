"""Seeded games, shared out among the machine's cores."""

import gc
from concurrent.futures import ProcessPoolExecutor


def on_every_core(play, seeds):
    with ProcessPoolExecutor(initializer=gc.enable) as pool:
        return list(pool.map(play, seeds, chunksize=len(seeds) // 100 + 1))
