"""Is anything lost, and is it told, when one file is damaged? The store's tests use the same rig, with fewer faults."""

from tests.support.faults import main

if __name__ == "__main__":
    raise SystemExit(main())
