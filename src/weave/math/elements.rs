//! Takes math-core's MathML apart. In it every `<` opens a tag, and every `>` closes one.

pub(super) fn name(element: &str) -> &str {
    let length = element.bytes().position(|byte| matches!(byte, b' ' | b'>' | b'/')).unwrap_or(element.len());
    element.get(1..length).unwrap_or_default()
}

/// What stands between an element's tags.
pub(super) fn inside(element: &str) -> &str {
    let start = element.bytes().position(|byte| byte == b'>').map_or(element.len(), |at| at + 1);
    element.get(start..element.bytes().rposition(|byte| byte == b'<').unwrap_or(0)).unwrap_or_default()
}

/// The outermost elements, as written.
pub(super) fn children(content: &str) -> Vec<&str> {
    let (bytes, mut found, mut start, mut depth) = (content.as_bytes(), Vec::new(), 0, 0);
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| matches!(byte, b'<' | b'>')) {
        match byte {
            b'<' if bytes.get(at + 1) == Some(&b'/') => depth -= 1,
            b'<' => (start, depth) = (if depth == 0 { at } else { start }, depth + 1),
            _ => {
                depth -= i32::from(bytes[..at].ends_with(b"/"));
                found.extend((depth == 0).then(|| &content[start..=at]));
            }
        }
    }
    found
}
