"""What is the same for every network below the screen: documents, undo, runs and saving."""
