// What the programs of this folder share. Each is a right solution with a switch for each mistake.
//
//   PROGRAM          solves the input rightly
//   PROGRAM NAME     makes that one mistake
//   PROGRAM --list   prints a line for each mistake: its name, kind and phrase, with tabs between
//
// The kinds are `logic` (an input of 200 bytes can show it), `size` (it takes a large input), `time`
// (right, but too slow) and `slow` (wasteful, but it may pass within the statement's bounds).
// The mistakes come from the statements, not from the generators.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

class Mistake {
  public:
    Mistake(const char* kind, const char* name, const char* phrase) : kind(kind), name(name), phrase(phrase) {
        all().push_back(this);
    }

    explicit operator bool() const { return is_made; }

    // Switches on the mistake that the command line names, or lists them all and exits.
    static void choose(int argc, char** argv) {
        std::ios::sync_with_stdio(false);
        std::cin.tie(nullptr);
        if (argc < 2) return;
        const std::string wanted = argv[1];
        for (Mistake* mistake : all()) {
            if (wanted == "--list") {
                std::cout << mistake->name << '\t' << mistake->kind << '\t' << mistake->phrase << '\n';
            } else if (wanted == mistake->name) {
                mistake->is_made = true;
                return;
            }
        }
        if (wanted == "--list") std::exit(0);
        std::cerr << "no mistake is named " << wanted << '\n';
        std::exit(2);
    }

  private:
    static std::vector<Mistake*>& all() {
        static std::vector<Mistake*> mistakes;
        return mistakes;
    }

    const char *kind, *name, *phrase;
    bool is_made = false;
};

#define MISTAKE(kind, name, phrase) static Mistake name(#kind, #name, phrase)

// Stands for an overrun of an array, the stack or the memory limit, so that every run ends alike.
inline void crash_if(bool is_overrun) {
    if (is_overrun) std::abort();
}

// Stops the optimiser from removing the wasted work that a slow program does on `memory`.
inline void keep(const void* memory) { asm volatile("" : : "r"(memory) : "memory"); }

template <class Container>
int length(const Container& container) {
    return static_cast<int>(container.size());
}
