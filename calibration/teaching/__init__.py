"""Teaching the kiosk an owner's box. Free of screens: `ui.screens.teaching` has those."""
