import gc


def pytest_collection_finish():
    """Records seldom form cycles, and looking for them among all that is imported took a fifth of the time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
