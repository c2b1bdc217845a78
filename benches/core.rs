//! The solvers, each at two sizes ten times apart. Linear work shows as equal throughput.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use puzzle_judge::Puzzle;

#[path = "../src/language/neural"]
#[allow(dead_code, reason = "only the matrix product is measured")]
mod neural {
    #[cfg(target_arch = "x86_64")]
    mod avx2;
    pub mod linear;
    pub mod quantize;
}

use neural::linear::Linear;
use neural::quantize::{Quantized, Role};

fn tower(words: usize) -> String {
    let letters =
        |word: usize| (0..5).map(move |at| char::from(b'a' + (word / 26usize.pow(at) % 26) as u8));
    format!("1\n{}#\n", (0..words).flat_map(|word| letters(word).chain(['\n'])).collect::<String>())
}

fn images(copies: usize) -> String {
    include_str!("../tests/data/hangul-1.in").replace("0 0\n", "").repeat(copies) + "0 0\n"
}

fn prose(copies: usize) -> String {
    include_str!("../tests/data/fill-1.in").repeat(copies)
}

fn solvers(criterion: &mut Criterion) {
    let mut measure = |puzzle: Puzzle, build: fn(usize) -> String, size: usize| {
        let mut group = criterion.benchmark_group(format!("{puzzle:?}"));
        for size in [size, 10 * size] {
            let input = build(size);
            group.throughput(Throughput::Bytes(input.len() as u64));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter(|| puzzle.solve(&input).expect("the input is valid"));
            });
        }
    };
    measure(Puzzle::Wipe, tower, 50_000);
    measure(Puzzle::Hangul, images, 300);
    measure(Puzzle::Fill, prose, 80);
}

/// The neural engine's kernel at its best, on operands that fit in the cache, and rten-gemm's.
fn kernel(criterion: &mut Criterion) {
    let [rows, depth, columns] = [96, 768, 1024];
    let ones = |role, rows| Quantized::new(role, depth, 0..rows, |_, row| row.fill(1.0));
    let input = ones(Role::Activations, rows);
    let weights = ones(Role::Weights, columns);
    let mut output = vec![0.0; rows * columns];
    let mut group = criterion.benchmark_group("Neural");
    group.throughput(Throughput::Elements((2 * rows * depth * columns) as u64));
    for (name, linear) in
        [("kernel", Linear::new(weights.clone())), ("rten-gemm", Linear::portable(weights))]
    {
        group.bench_function(name, |bencher| bencher.iter(|| linear.apply(&input, &mut output)[0]));
    }
}

criterion_group!(benches, solvers, kernel);
criterion_main!(benches);
