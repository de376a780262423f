//! Writes an image as a static ELF file: a header and three segments, with no sections.

use super::image::{CODE_START, DATA_START, Image, ZEROS_START};

/// The largest page that a Linux host uses.
const PAGE: usize = 0x1_0000;
const HEADER_SIZE: u16 = 64;
const SEGMENT_SIZE: u16 = 56;
const EXECUTABLE_FILE: u16 = 2;
const LOADED_SEGMENT: u32 = 1;
const READ_EXECUTE: u32 = 5;
const READ_WRITE: u32 = 6;

pub fn write(image: &Image, machine: u16, entry: i64) -> Vec<u8> {
    let data_offset = PAGE + image.code.len().next_multiple_of(PAGE);
    let segments = [
        (READ_EXECUTE, PAGE, CODE_START, image.code.len(), image.code.len()),
        (READ_WRITE, data_offset, DATA_START, image.data.len(), image.data.len()),
        (READ_WRITE, 0, ZEROS_START, 0, image.zeros as usize),
    ];
    // 64 bits, little-endian, version 1.
    let mut file = b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    file.extend([EXECUTABLE_FILE, machine].map(u16::to_le_bytes).concat());
    file.extend(1u32.to_le_bytes());
    file.extend([entry, HEADER_SIZE.into(), 0].map(i64::to_le_bytes).concat());
    file.extend(0u32.to_le_bytes());
    file.extend([HEADER_SIZE, SEGMENT_SIZE, segments.len() as u16, 0, 0, 0].map(u16::to_le_bytes).concat());
    for (access, offset, address, file_size, memory_size) in segments {
        file.extend([LOADED_SEGMENT, access].map(u32::to_le_bytes).concat());
        let fields = [offset, address as usize, address as usize, file_size, memory_size, PAGE];
        file.extend(fields.map(|field| (field as u64).to_le_bytes()).concat());
    }
    file.resize(PAGE, 0);
    file.extend(&image.code);
    file.resize(data_offset, 0);
    file.extend(&image.data);
    file
}
