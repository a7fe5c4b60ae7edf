#include <iostream>
#include <vector>

int largest(const std::vector<int> &numbers) {
    int best = 0;
    for (int number : numbers) {
        if (number > best) {
            best = number;
        }
    }
    best = numbers[1] > best ? numbers[1] : best; // fails here
    return best;
}

int main() {
    int count;
    std::cout << "Count: ";
    std::cin >> count;
    std::vector<int> numbers(count);
    for (int &number : numbers) {
        std::cin >> number;
    }
    std::cout << largest(numbers) << "\n";
}
