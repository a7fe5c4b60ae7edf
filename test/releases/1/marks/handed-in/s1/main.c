int total1;
