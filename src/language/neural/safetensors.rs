//! Reads a safetensors file a row at a time, so that its 32-bit weights are never all in memory.
//!
//! The file is the length of a JSON header, that header, and the numbers of the tensors that it lists.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::quantize::{Quantized, Role};

const MAX_HEADER_BYTES: u64 = 1 << 20;
const BUFFER_BYTES: usize = 1 << 18;

type Decode = fn(&[u8], &mut [f32]);

pub struct Safetensors {
    file: File,
    /// Where the numbers start.
    start: u64,
    entries: HashMap<String, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

impl Safetensors {
    pub fn open(path: &Path) -> Result<Self> {
        let (mut file, mut length) = (File::open(path)?, [0; 8]);
        file.read_exact(&mut length).context("it has no header")?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= MAX_HEADER_BYTES, "it does not start as a safetensors file does");
        let entries: HashMap<String, Entry> =
            serde_json::from_reader(BufReader::new((&file).take(length)))
                .context("its header is damaged or cut off")?;
        let end = entries.values().map(|entry| entry.data_offsets[1]).max().unwrap_or(0);
        let (start, found) = (8 + length, file.metadata()?.len());
        let whole = start.saturating_add(end);
        ensure!(found >= whole, "it is cut off, at {found} of {whole} bytes");
        Ok(Self { file, start, entries })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        let mut vector = vec![0.0; length];
        self.reader(name, &[length], 0)?(&mut vector)?;
        Ok(vector)
    }

    pub fn matrix(
        &self,
        role: Role,
        name: &str,
        shape: [usize; 2],
        rows: Range<usize>,
    ) -> Result<Quantized> {
        let (mut read, mut result) = (self.reader(name, &shape, rows.start)?, Ok(()));
        let matrix = Quantized::new(role, shape[1], rows, |_, row| {
            if result.is_ok() {
                result = read(row);
            }
        });
        result.map(|()| matrix)
    }

    /// A function that reads one row after another, from `first_row` on.
    fn reader(
        &self,
        name: &str,
        shape: &[usize],
        first_row: usize,
    ) -> Result<impl FnMut(&mut [f32]) -> Result<()>> {
        let entry = self.entries.get(name).with_context(|| format!("it has no {name}"))?;
        let &Entry { ref dtype, shape: ref found, data_offsets: [from, to] } = entry;
        ensure!(found == shape, "{name} has the shape {found:?}, and config.json needs {shape:?}");
        let (size, decode): (usize, Decode) = match dtype.as_str() {
            "F32" => (4, |bytes, row| convert(bytes, row, f32::from_le_bytes)),
            "BF16" => {
                (2, |bytes, row| convert(bytes, row, |[a, b]| f32::from_le_bytes([0, 0, a, b])))
            }
            "F16" => (2, |bytes, row| {
                convert(bytes, row, |half| {
                    rten_simd::f16::from_bits(u16::from_le_bytes(half)).to_f32()
                })
            }),
            _ => bail!("{name} is of type {dtype}, and not F32, F16 or BF16"),
        };
        let (count, width) = (shape.iter().product::<usize>(), shape[shape.len() - 1]);
        ensure!(to.checked_sub(from) == Some((count * size) as u64), "{name} has the wrong size");
        let mut file = BufReader::with_capacity(BUFFER_BYTES, &self.file);
        file.seek(SeekFrom::Start(self.start + from + (first_row * width * size) as u64))?;
        let mut bytes = vec![0; width * size];
        Ok(move |row: &mut [f32]| {
            file.read_exact(&mut bytes)?;
            decode(&bytes, row);
            let is_finite = row.iter().fold(true, |so_far, value| so_far & value.is_finite());
            ensure!(is_finite, "{name} has a value that is not a number");
            Ok(())
        })
    }
}

fn convert<const N: usize>(bytes: &[u8], row: &mut [f32], number: impl Fn([u8; N]) -> f32) {
    row.iter_mut().zip(bytes.as_chunks().0).for_each(|(value, &bytes)| *value = number(bytes));
}
