CFLAGS = -O2

fade: main.o image.o
	$(CC) $(CFLAGS) -o $@ $^

main.o image.o: image.h

clean:
	rm -f fade *.o
