"""Is anything lost when the kiosk's process is killed? The store's tests use the same rig, with fewer kills."""

from tests.support.kills import main

if __name__ == "__main__":
    raise SystemExit(main())
