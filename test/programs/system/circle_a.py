import circle_b
name = 1