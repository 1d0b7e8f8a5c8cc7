"""The screens, the command line, and the wiring between the parts."""
