int total2;
