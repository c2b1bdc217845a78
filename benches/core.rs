//! The solvers, each at two sizes ten times apart. Linear work shows as equal throughput.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use puzzle_judge::Puzzle;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB};
use rten_tensor::Matrix;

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

/// The neural engine's kernel at its best: on operands that are packed, and fit in the cache.
fn kernel(criterion: &mut Criterion) {
    let (kernel, [rows, depth, columns]) = (GemmExecutor::<u8, i8, i32>::new(), [96, 768, 1024]);
    let a = kernel.prepack_a(Matrix::from_data([rows, depth], &vec![1; rows * depth][..]));
    let b = kernel.prepack_b(Matrix::from_data([depth, columns], &vec![1; depth * columns][..]));
    let (a, b, mut sums) =
        (GemmInputA::Packed(&a), GemmInputB::Packed(&b), vec![0; rows * columns]);
    let mut group = criterion.benchmark_group("Neural");
    group.throughput(Throughput::Elements((2 * rows * depth * columns) as u64));
    group.bench_function("kernel", |bencher| {
        bencher
            .iter(|| kernel.gemm(&mut sums, a, b, Default::default()).expect("the shapes agree"));
    });
}

criterion_group!(benches, solvers, kernel);
criterion_main!(benches);
