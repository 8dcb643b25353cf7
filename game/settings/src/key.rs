//! Keys, known by their place on the keyboard.
//!
//! Bindings hold places, so the default keys sit under the same fingers on any layout: `W` is the
//! key printed Z in France and Ц in Russia.

macro_rules! keys {
    (printed { $($printed:ident = ($scan:literal, $us:literal),)* }
     named { $($named:ident = $label:literal,)* }) => {
        /// A place on the keyboard, named for what a US keyboard prints there.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs, reason = "a key's name is all that there is to say")]
        pub enum Key { $($printed,)* $($named,)* }

        const NAMES: &[(Key, &str)] =
            &[$((Key::$printed, stringify!($printed)),)* $((Key::$named, stringify!($named)),)*];
        /// The keys that layouts move about: each one's scan code and US character.
        const PRINTED: &[(Key, u8, char)] = &[$((Key::$printed, $scan, $us),)*];
        const LABELS: &[(Key, &str)] = &[$((Key::$named, $label),)*];
    };
}

keys! {
    printed {
        Key1 = (2, '1'), Key2 = (3, '2'), Key3 = (4, '3'), Key4 = (5, '4'), Key5 = (6, '5'),
        Key6 = (7, '6'), Key7 = (8, '7'), Key8 = (9, '8'), Key9 = (10, '9'), Key0 = (11, '0'),
        Minus = (12, '-'), Equal = (13, '='), Q = (16, 'q'), W = (17, 'w'), E = (18, 'e'),
        R = (19, 'r'), T = (20, 't'), Y = (21, 'y'), U = (22, 'u'), I = (23, 'i'), O = (24, 'o'),
        P = (25, 'p'), LeftBracket = (26, '['), RightBracket = (27, ']'), A = (30, 'a'),
        S = (31, 's'), D = (32, 'd'), F = (33, 'f'), G = (34, 'g'), H = (35, 'h'), J = (36, 'j'),
        K = (37, 'k'), L = (38, 'l'), Semicolon = (39, ';'), Apostrophe = (40, '\''),
        GraveAccent = (41, '`'), Backslash = (43, '\\'), Z = (44, 'z'), X = (45, 'x'),
        C = (46, 'c'), V = (47, 'v'), B = (48, 'b'), N = (49, 'n'), M = (50, 'm'),
        Comma = (51, ','), Period = (52, '.'), Slash = (53, '/'), World1 = (86, '<'),
    }
    named {
        Escape = "Esc", Enter = "Enter", Tab = "Tab", Space = "Space", Backspace = "Backspace",
        Insert = "Ins", Delete = "Del", Home = "Home", End = "End", PageUp = "PgUp",
        PageDown = "PgDn", Up = "Up", Down = "Down", Left = "Left", Right = "Right",
        LeftShift = "Shift", RightShift = "R Shift", LeftControl = "Ctrl", RightControl = "R Ctrl",
        LeftAlt = "Alt", RightAlt = "R Alt", CapsLock = "Caps", Kp0 = "Num 0", Kp1 = "Num 1",
        Kp2 = "Num 2", Kp3 = "Num 3", Kp4 = "Num 4", Kp5 = "Num 5", Kp6 = "Num 6", Kp7 = "Num 7",
        Kp8 = "Num 8", Kp9 = "Num 9", KpDecimal = "Num .", KpDivide = "Num /",
        KpMultiply = "Num *", KpSubtract = "Num -", KpAdd = "Num +", KpEnter = "Num Enter",
        F1 = "F1", F2 = "F2", F3 = "F3", F4 = "F4", F5 = "F5", F6 = "F6", F7 = "F7", F8 = "F8",
        F9 = "F9", F10 = "F10", F11 = "F11", F12 = "F12",
    }
}

impl Key {
    /// The name in the settings file.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The key with this name in the settings file, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(key, _)| key)
    }

    /// What a US keyboard prints on this key, if it is one that layouts move about.
    pub fn us_character(self) -> Option<char> {
        PRINTED.iter().find(|entry| entry.0 == self).map(|entry| entry.2)
    }

    /// What is printed on this key, if it is one that is the same on every layout.
    pub fn fixed_label(self) -> Option<&'static str> {
        LABELS.iter().find(|&&(key, _)| key == self).map(|&(_, label)| label)
    }

    /// Every key that layouts move about, with its PC scan code.
    pub fn scan_codes() -> impl Iterator<Item = (Key, u8)> {
        PRINTED.iter().map(|&(key, scan, _)| (key, scan))
    }

    /// Whether a text box wants this key for itself.
    pub fn types(self) -> bool {
        self.us_character().is_some()
            || self == Key::Space
            || (Key::Kp0..=Key::KpAdd).contains(&self)
    }

    /// Keys that work the menus or the tools whatever is bound, and so cannot be bound.
    pub fn is_reserved(self) -> bool {
        matches!(self, Key::Escape | Key::Enter) || (Key::F1..=Key::F12).contains(&self)
    }
}
