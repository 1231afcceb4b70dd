"""Heat spreading through a plate, and a sieve, as one notebook cell: loops over globals."""

size = 70
plate = [[0.0] * size for _ in range(size)]
for column in range(size):
    plate[0][column] = 100.0
largest_change = 0.0
for sweep in range(500):
    largest_change = 0.0
    for row in range(1, size - 1):
        above, here, below = plate[row - 1], plate[row], plate[row + 1]
        for column in range(1, size - 1):
            new = 0.25 * (above[column] + below[column] + here[column - 1] + here[column + 1])
            if abs(new - here[column]) > largest_change:
                largest_change = abs(new - here[column])
            here[column] = new

limit = 1_200_000
is_prime = [True] * limit
primes = 0
for n in range(2, limit):
    if is_prime[n]:
        primes += 1
        multiple = n * n
        while multiple < limit:
            is_prime[multiple] = False
            multiple += n

print(f"{plate[10][35]:.6f} {largest_change:.6f}", primes)
