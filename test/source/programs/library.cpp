// Keeps the books of a small library, and answers commands about them.
#include <algorithm>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

using namespace std;

namespace shelf {

constexpr int LOAN_DAYS = 14;
const double DAILY_FINE = 0.25;

struct Book {
    string title;
    int year = 1900;
    int daysOut = 0;
};

// A list that grows at its front.
template <typename T>
class Chain {
public:
    Chain() : length(0) {}
    ~Chain() = default;

    // Puts a value first.
    void push(const T &value) {
        auto link = make_unique<Link>();
        link->value = value;
        link->next = std::move(head);
        head = std::move(link);
        length++;
    }

    int size() const { return length; }

private:
    struct Link {
        T value;
        unique_ptr<Link> next;
    };
    unique_ptr<Link> head;
    int length;
};

class Library {
public:
    // Adds a book, unless its title is taken.
    bool add(const Book &book);
    // What all the late books cost.
    double fines() const;
    void age(int days); // Moves the calendar on.
    // The books, oldest first.
    vector<Book> byYear() const;

private:
    map<string, Book> books;
    mutable mutex guard;
    static int made;
};

int Library::made = 0;

bool Library::add(const Book &book) {
    lock_guard<mutex> lock(guard);
    if (auto found = books.find(book.title); found != books.end()) {
        return false;
    }
    books[book.title] = book;
    return true;
}

double Library::fines() const {
    double total = 0;
    for (const auto &[title, book] : books) {
        if (book.daysOut > LOAN_DAYS) {
            total += (book.daysOut - LOAN_DAYS) * DAILY_FINE;
        }
    }
    return total;
}

void Library::age(int days) {
    for (auto &entry : books) {
        entry.second.daysOut += days;
    }
}

vector<Book> Library::byYear() const {
    vector<Book> all;
    for (const auto &entry : books) {
        all.push_back(entry.second);
    }
    sort(all.begin(), all.end(), [](const Book &left, const Book &right) {
        return left.year < right.year;
    });
    return all;
}

ostream &operator<<(ostream &out, const Book &book) {
    return out << book.title << " (" << book.year << ")";
}

} // namespace shelf

// Keeps the larger of two values in the first.
template <typename T>
void raiseTo(T &best, const T &other) {
    if (best < other) {
        best = other;
    }
}

int main() {
    shelf::Library library;
    shelf::Chain<string> history;
    string command;
    int newest = 0;
    auto isLast =
        [&](const string &word) {
            return word == "quit" || word == "exit";
        };
    while (cin >> command && !isLast(command)) {
        history.push(command);
        if (command == "add") {
            shelf::Book book;
            cin >> book.title >> book.year;
            raiseTo(newest, book.year);
            cout << library.add(book) << endl;
        } else if (command == "wait") {
            int days = 0;
            cin >> days;
            library.age(days);
        } else {
            cin.ignore(numeric_limits<streamsize>::max(), '\n');
        }
    }
    for (const auto &book : library.byYear()) {
        cout << book << endl;
    }
    cout << "Fines: " << library.fines() << endl;
    cout << history.size() << " commands, up to " << newest << endl;
    return 0;
}
