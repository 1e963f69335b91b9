//@ flags: -O2 -march=x86-64-v3
int ones(unsigned long x) {
  int count = 0;
  while (x) { //@ +idiom:call=popcount !delete
    x &= x - 1;
    count++;
  }
  return count;
}

unsigned crc(unsigned c) {
  for (int i = 0; i < 8; i++) //@ +idiom !delete shows:CRC_table
    c = c & 1 ? c >> 1 ^ 0xedb88320 : c >> 1;
  return c;
}
