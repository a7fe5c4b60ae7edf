from session import print_session

print_session(earlier="ppplw", own="cc")
