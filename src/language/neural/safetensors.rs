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

#[derive(Clone, Copy)]
enum NumberType {
    F32,
    F16,
    Bf16,
}

/// Reads one row of a tensor after another.
struct Rows<'a> {
    name: &'a str,
    file: BufReader<&'a File>,
    number_type: NumberType,
    /// Room for one row.
    bytes: Vec<u8>,
}

impl Safetensors {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; size_of::<u64>()];
        file.read_exact(&mut length).context("it has no header")?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= MAX_HEADER_BYTES, "it does not start as a safetensors file does");
        let entries: HashMap<String, Entry> =
            serde_json::from_reader(BufReader::new((&file).take(length)))
                .context("its header is damaged or cut off")?;
        let end = entries.values().map(|entry| entry.data_offsets[1]).max().unwrap_or(0);
        let start = size_of::<u64>() as u64 + length;
        let found = file.metadata()?.len();
        let whole = start.saturating_add(end);
        ensure!(found >= whole, "it is cut off, at {found} of {whole} bytes");
        Ok(Self { file, start, entries })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        let mut vector = vec![0.0; length];
        self.rows(name, &[length], 0)?.read(&mut vector)?;
        Ok(vector)
    }

    pub fn matrix(
        &self,
        role: Role,
        name: &str,
        shape: [usize; 2],
        rows: Range<usize>,
    ) -> Result<Quantized> {
        let mut reader = self.rows(name, &shape, rows.start)?;
        let mut result = Ok(());
        let matrix = Quantized::new(role, shape[1], rows, |_, row| {
            if result.is_ok() {
                result = reader.read(row);
            }
        });
        result.map(|()| matrix)
    }

    fn rows<'a>(&'a self, name: &'a str, shape: &[usize], first_row: usize) -> Result<Rows<'a>> {
        let entry = self.entries.get(name).with_context(|| format!("it has no {name}"))?;
        let found = &entry.shape;
        ensure!(found == shape, "{name} has the shape {found:?}, and config.json needs {shape:?}");
        let number_type = match entry.dtype.as_str() {
            "F32" => NumberType::F32,
            "F16" => NumberType::F16,
            "BF16" => NumberType::Bf16,
            other => bail!("{name} is of type {other}, and not F32, F16 or BF16"),
        };
        let [from, to] = entry.data_offsets;
        let all_bytes = shape.iter().product::<usize>() * number_type.size();
        ensure!(to.checked_sub(from) == Some(all_bytes as u64), "{name} has the wrong size");

        let row_bytes = shape[shape.len() - 1] * number_type.size();
        let mut file = BufReader::with_capacity(BUFFER_BYTES, &self.file);
        file.seek(SeekFrom::Start(self.start + from + (first_row * row_bytes) as u64))?;
        Ok(Rows { name, file, number_type, bytes: vec![0; row_bytes] })
    }
}

impl NumberType {
    fn size(self) -> usize {
        match self {
            Self::F32 => 4,
            Self::F16 | Self::Bf16 => 2,
        }
    }
}

impl Rows<'_> {
    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        self.file.read_exact(&mut self.bytes)?;
        match self.number_type {
            NumberType::F32 => convert(&self.bytes, row, f32::from_le_bytes),
            NumberType::F16 => convert(&self.bytes, row, from_f16),
            NumberType::Bf16 => convert(&self.bytes, row, from_bf16),
        }
        // Unlike `all`, a count is vectorised.
        let not_finite = row.iter().filter(|value| !value.is_finite()).count();
        ensure!(not_finite == 0, "{} has a value that is not a number", self.name);
        Ok(())
    }
}

fn convert<const N: usize>(bytes: &[u8], row: &mut [f32], number: impl Fn([u8; N]) -> f32) {
    for (value, &bytes) in row.iter_mut().zip(bytes.as_chunks().0) {
        *value = number(bytes);
    }
}

fn from_f16(bytes: [u8; 2]) -> f32 {
    rten_simd::f16::from_bits(u16::from_le_bytes(bytes)).to_f32()
}

/// It is the upper half of an `f32`.
fn from_bf16([low, high]: [u8; 2]) -> f32 {
    f32::from_le_bytes([0, 0, low, high])
}
