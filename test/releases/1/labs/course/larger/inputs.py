import sys
print(int(sys.argv[1]) % 7, sys.argv[2])
