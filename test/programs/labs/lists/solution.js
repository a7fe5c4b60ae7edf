function count_between(values, length, low, high) {
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (values[i] >= low && values[i] <= high) {
      count++;
    }
  }
  return count;
}

function longest_run(values, length) {
  let longest = 1;
  let run = 1;
  for (let i = 1; i < length; i++) {
    if (values[i] === values[i - 1]) {
      run++;
    } else {
      run = 1;
    }
    if (run > longest) {
      longest = run;
    }
  }
  return longest;
}

function digit_sum(number) {
  let total = 0;
  while (number > 0) {
    total += number % 10;
    number = Math.floor(number / 10);
  }
  return total;
}

module.exports = { count_between, longest_run, digit_sum };
