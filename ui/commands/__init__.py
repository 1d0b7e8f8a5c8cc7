"""What each command does. A module is imported only when one of its commands runs, so none pays for another's tools."""
