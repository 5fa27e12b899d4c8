"""The Textual app, and the screens, panes and dialogs that networks build on."""
