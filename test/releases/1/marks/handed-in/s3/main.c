int total3;
