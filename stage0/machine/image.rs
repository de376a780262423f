//! The memory of the program as it grows. Each part has a fixed address, so only labels in code need patching.

use super::Machine;
use crate::code::{Label, WORD};
use std::collections::HashMap;

pub const CODE_START: i64 = 0x40_0000;
pub const DATA_START: i64 = 0x1000_0000;
pub const ZEROS_START: i64 = 0x2000_0000;

/// In a row of the unwind table: the routine has a frame pointer, and has saved the caller's.
const FRAME_POINTER_SAVED: u32 = 1 << 31 | 1;

#[derive(Default)]
pub struct Image {
    pub code: Vec<u8>,
    pub data: Vec<u8>,
    pub zeros: i64,
    labels: Vec<i64>,
    code_references: Vec<(usize, Label)>,
    data_references: Vec<(i64, Label)>,
    literals: HashMap<Vec<u8>, i64>,
    landings: Vec<(i64, Option<Label>)>,
}

impl Image {
    /// The most bytes that one value may take, and all variables together. It keeps every address within 31 bits.
    pub const SIZE_LIMIT: i64 = ZEROS_START - DATA_START;

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() - 1)
    }

    fn here(&self) -> i64 {
        CODE_START + self.code.len() as i64
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = self.here();
    }

    pub fn address_of(&self, label: Label) -> i64 {
        self.labels[label.0]
    }

    /// Has the machine patch the code that comes next, once the label is placed.
    pub fn refer(&mut self, label: Label) {
        self.code_references.push((self.code.len(), label));
    }

    /// Says where an exception in the code from here on lands.
    pub fn cover(&mut self, landing: Option<Label>) {
        let here = self.here();
        self.landings.pop_if(|(start, _)| *start == here);
        if self.landings.last().is_none_or(|(_, current)| *current != landing) {
            self.landings.push((here, landing));
        }
    }

    /// The address of new memory that starts as zeros and takes no room in the file.
    pub fn variable(&mut self, size: i64) -> i64 {
        let address = ZEROS_START + self.zeros;
        self.zeros += (size + 2 * WORD - 1) & -(2 * WORD);
        address
    }

    /// The address of new memory that `write` can fill.
    pub fn reserve(&mut self, size: i64) -> i64 {
        let start = self.data.len().next_multiple_of(WORD as usize);
        self.data.resize(start + size as usize, 0);
        DATA_START + start as i64
    }

    pub fn literal(&mut self, bytes: Vec<u8>) -> i64 {
        if let Some(address) = self.literals.get(&bytes) {
            return *address;
        }
        let address = self.reserve(bytes.len() as i64);
        self.write(address, &bytes);
        self.literals.insert(bytes, address);
        address
    }

    pub fn read(&self, address: i64, size: i64) -> Option<&[u8]> {
        self.data.get(usize::try_from(address - DATA_START).ok()?..)?.get(..size as usize)
    }

    pub fn write(&mut self, address: i64, bytes: &[u8]) {
        self.data[(address - DATA_START) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write_word(&mut self, address: i64, value: i64) {
        self.write(address, &value.to_le_bytes());
    }

    pub fn write_label(&mut self, address: i64, label: Label) {
        self.data_references.push((address, label));
    }

    /// Puts the unwind table, which docs/runtime.md describes, after the code.
    fn write_unwind_table(&mut self, label: Label) {
        self.code.resize(self.code.len().next_multiple_of(4), 0);
        self.place(label);
        let table = self.here();
        let mut fields = vec![self.landings.len() as u32 + 1];
        for (start, landing) in &self.landings {
            let landing = landing.map_or(0, |landing| self.address_of(landing) - table);
            fields.extend([(start - table) as u32, landing as u32, 0, FRAME_POINTER_SAVED]);
        }
        fields.extend([0; 4]);
        self.code.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    }

    pub fn finish(mut self, machine: &dyn Machine, entry: Label, unwind_table: Label) -> Vec<u8> {
        self.write_unwind_table(unwind_table);
        for (offset, label) in &self.code_references {
            machine.patch(&mut self.code[*offset..], CODE_START + *offset as i64, self.labels[label.0]);
        }
        for (address, label) in std::mem::take(&mut self.data_references) {
            self.write_word(address, self.address_of(label));
        }
        super::elf::write(&self, machine.elf_machine(), self.address_of(entry))
    }
}
