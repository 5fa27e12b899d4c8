"""The interface. Panes turn the session into lines; `app` alone puts them on a terminal."""
