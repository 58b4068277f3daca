"""`explain`: running an expression step by step, and saying what each step did."""
