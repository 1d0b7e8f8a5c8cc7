"""Each screen draws the kiosk's state on a page and says what a touch does. No game logic lives here."""
