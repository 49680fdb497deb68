"""The BirdHead workshop: undo a wrong abstraction, and find the right one."""
