// Runs a car park with one row of bays, from commands on standard input.
#include <stdio.h>

#define MOST_BAYS 12
#define FREE 0
#define CLOSED -1
#define FREE_HOURS 1
#define HOURLY_FEE 3
#define MOST_FEE 20

struct park {
    int bays;
    int car[MOST_BAYS];
    int arrived[MOST_BAYS];
    int hour;
    int takings;
};

// Returns the first bay that holds this, or -1.
int find(struct park *park, int car) {
    for (int bay = 0; bay < park->bays; bay++) {
        if (park->car[bay] == car) {
            return bay;
        }
    }
    return -1;
}

void show(struct park *park) {
    printf("Bays:");
    for (int bay = 0; bay < park->bays; bay++) {
        if (park->car[bay] == FREE) {
            printf(" .");
        } else if (park->car[bay] == CLOSED) {
            printf(" X");
        } else {
            printf(" %d", park->car[bay]);
        }
    }
    printf("\n");
}

void park_car(struct park *park, int car) {
    int bay = find(park, FREE);
    if (find(park, car) >= 0) {
        printf("Car %d is here already.\n", car);
    } else if (bay < 0) {
        printf("The car park is full.\n");
    } else {
        park->car[bay] = car;
        park->arrived[bay] = park->hour;
        printf("Car %d goes to bay %d.\n", car, bay + 1);
    }
}

int fee_for(int hours) {
    if (hours <= FREE_HOURS) {
        return 0;
    }
    int fee = (hours - FREE_HOURS) * HOURLY_FEE;
    return fee > MOST_FEE ? MOST_FEE : fee;
}

void leave(struct park *park, int car) {
    int bay = find(park, car);
    if (bay < 0) {
        printf("Car %d was not found.\n", car);
        return;
    }
    int fee = fee_for(park->hour - park->arrived[bay]);
    park->takings += fee;
    park->car[bay] = FREE;
    printf("Car %d pays $%d.\n", car, fee);
}

// Closes a free bay, or opens a closed one.
void toggle(struct park *park, int number) {
    if (number < 1 || number > park->bays) {
        printf("There is no such bay.\n");
    } else if (park->car[number - 1] == FREE) {
        park->car[number - 1] = CLOSED;
        printf("Bay %d is closed.\n", number);
    } else if (park->car[number - 1] == CLOSED) {
        park->car[number - 1] = FREE;
        printf("Bay %d is open again.\n", number);
    } else {
        printf("Bay %d is in use.\n", number);
    }
}

// Moves each car to the first free bay, if that is nearer the gate.
void tidy(struct park *park) {
    int moved = 0;
    for (int bay = 0; bay < park->bays; bay++) {
        int nearest = find(park, FREE);
        if (park->car[bay] > 0 && nearest >= 0 && nearest < bay) {
            park->car[nearest] = park->car[bay];
            park->arrived[nearest] = park->arrived[bay];
            park->car[bay] = FREE;
            moved++;
        }
    }
    printf("Cars moved: %d\n", moved);
}

int main(void) {
    struct park park = {0};
    printf("Welcome to the car park.\n");
    printf("Number of bays: ");
    scanf("%d", &park.bays);

    char command;
    int number;
    printf("Enter a command: ");
    while (scanf(" %c", &command) == 1) {
        if (command == 'p') {
            scanf("%d", &number);
            park_car(&park, number);
        } else if (command == 's') {
            show(&park);
        } else if (command == 'w') {
            scanf("%d", &number);
            park.hour += number;
        } else if (command == 'l') {
            scanf("%d", &number);
            leave(&park, number);
        } else if (command == 'm') {
            printf("Takings: $%d\n", park.takings);
        } else if (command == 'c') {
            scanf("%d", &number);
            toggle(&park, number);
        } else if (command == 't') {
            tidy(&park);
        }
        printf("Enter a command: ");
    }
    printf("\nThe gate is shut.\n");
    return 0;
}
