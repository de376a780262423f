//! Names the first routine in which two executables differ, from the files that `lathe --map` writes.
//!
//! One longer routine moves all that follows it, and so changes its callers' bytes too. A map's hashes are taken before
//! relocation, so they point at the cause.

use std::collections::HashSet;

struct Fragment<'a> {
    hash: &'a str,
    name: &'a str,
}

/// A line holds an address, a size, a hash and a name, which may have spaces in it.
fn fragments(map: &str) -> Vec<Fragment<'_>> {
    fn after_field(text: &str) -> Option<&str> {
        Some(text.split_once(' ')?.1.trim_start())
    }
    let parse = |line| after_field(after_field(line)?)?.split_once(' ');
    map.lines().filter_map(parse).map(|(hash, name)| Fragment { hash, name }).collect()
}

pub fn first_difference(left: &str, right: &str) -> String {
    let (left, right) = (fragments(left), fragments(right));
    let right_names: HashSet<&str> = right.iter().map(|fragment| fragment.name).collect();
    for (one, other) in left.iter().zip(&right) {
        if one.name != other.name {
            let name = if right_names.contains(one.name) { other.name } else { one.name };
            return format!("the first routine or datum that differs is {name}, which only one has at that place");
        }
        if one.hash != other.hash {
            return format!("the first routine or datum that differs is {}", one.name);
        }
    }
    match left.get(right.len()).or(right.get(left.len())) {
        Some(extra) => format!("the first routine or datum that differs is {}, which only one has", extra.name),
        None => "each routine and datum has the same bytes, so their references or the headers differ".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    const MAP: &str = "00401000   16 aa System.Start\n00401010   32 bb Main.operator +\n00401030    8 cc Main.Last\n";

    #[test]
    fn a_changed_routine_is_named_and_a_moved_one_is_not() {
        let moved = MAP.replace("00401000", "00402000").replace("bb", "dd");
        assert!(first_difference(MAP, &moved).ends_with("is Main.operator +"));
    }

    #[test]
    fn a_routine_that_one_side_lacks_is_named() {
        for name in ["System.Start", "Main.Last"] {
            let shorter = MAP.lines().filter(|line| !line.ends_with(name)).collect::<Vec<_>>().join("\n");
            assert!(first_difference(MAP, &shorter).contains(name));
            assert!(first_difference(&shorter, MAP).contains(name));
        }
    }
}
