# The sleeps make the build long enough to watch.
test: check
	./check
	@sleep 0.6; printf '\033[32mall checks passed\033[m\n'

check: ring.o check.o
	cc -o $@ $^
	@sleep 0.6

%.o: %.c
	cc -Wall -Wextra -O2 -c -o $@ $<
	@sleep 0.7
