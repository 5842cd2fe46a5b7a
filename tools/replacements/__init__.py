"""Try each replacement on a real build: does the new form leave the state that the old key left?"""
