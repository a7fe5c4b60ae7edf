from session import print_session

print_session(earlier="ppppllwc", own="t")
