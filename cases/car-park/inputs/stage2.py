from session import print_session

print_session(earlier="ppp", own="lwwm")
