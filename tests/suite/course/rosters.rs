//! Rosters as people export, save and type them.

use super::class::*;
use crate::support::utf16;

fn ids(roster: impl AsRef<[u8]>, flags: &str) -> Result<String, String> {
    let folder = course();
    folder.write("roster.csv", roster).write("in/.keep", "");
    let output = run(&folder, &format!("grade master.puz in --json --roster roster.csv {flags}"));
    if output.status != 0 {
        return Err(output.exits(2).stderr);
    }
    let document = output.json();
    let ids =
        document["students"].as_array().unwrap().iter().map(|it| it["student"].as_str().unwrap());
    Ok(ids.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_form_gives_the_same_class() {
    let rosters = [
        "ada\nzoë",
        "\u{feff}# period 3, room 9\r\n ADA\u{a0}\r\n\r\nZoe\u{308}\r\nada\r\n",
        "Maths 3b\nID\nada\nzoë\n",
        "Class list;;\n;;\nName;User name;Mark\nA, B;ada;1,5\n;;\nZ;zoë;\n",
        "sep=;\nname;id\nA;ada\nZ;zoë\n",
        "name\tstudent_id\temail\nA\tada\ta@example.org\nZ\tzoë\tz@example.org\n",
        "Student,ID,SIS User ID,SIS Login ID,Section\n,,,,Manual Posting\n    Points Possible,,,,\n\
         \"B, A\",1,11,ada,S\n\"Y, Z\",2,12,zoë,S\n\"Student, Test\",3,,f00d,S\n",
        "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nB,A,1,ada,S\nY,Z,2,zoë,S\nStudent,Test,3,f00d,S\n",
        "\"First name\",\"Last name\",\"ID number\",\"Email address\"\nA,B,ada,a@example.org\nZ,Y,zoë,z@example.org\n",
    ];
    for roster in rosters {
        assert_eq!(ids(roster, "").as_deref(), Ok("ada zoë"), "{roster}");
        assert_eq!(ids(utf16(roster.trim_start_matches('\u{feff}')), "").as_deref(), Ok("ada zoë"));
    }
}

#[test]
fn a_column_is_chosen_only_where_there_is_no_doubt() {
    let moodle =
        "First name,Surname,ID number,Email address\nA,B,7,a@example.org\nZ,Y,,z@example.org\n";
    assert_eq!(ids(moodle, "").as_deref(), Ok("a@example.org z@example.org"));
    assert_eq!(ids("ada\nlogin\nbob\n", "").as_deref(), Ok("ada bob login"));
    assert_eq!(ids("Login,ID\nada,7\n", "--id-column id").as_deref(), Ok("7"));
    assert_eq!(ids("Nom;Matricule\nA;ada\n", "--id-column matricule").as_deref(), Ok("ada"));
}

#[test]
fn what_is_in_doubt_names_its_cause() {
    let cases: [(&[u8], _); 10] = [
        (b"Login,ID\nada,7\n", "choose its column of ids with --id-column, from `Login`, `ID`"),
        (b"A,ada\nB,bob\n", "no header that says which has the ids"),
        (b"name,id\r\nA,ada\r\n\r\nB,\r\n", "line 4: this student has no id"),
        (b"name,id\nA,ada\nB,ADA\n", "line 3: another student above also has the id `ADA`"),
        (b"name,id\nB, A,ada\n", "line 2 has more cells than the header"),
        (b"id\n1.23E+11\n", "line 2: a spreadsheet has rounded the id"),
        (b"ada\nzo\xEB\n", "line 2 is not UTF-8"),
        (b"PK\x03\x04", "it is a workbook"),
        (b"Student,ID,SIS Login ID,Section\nA,1,ada,S\nB,2,,S\n", "line 3: this student has no id"),
        (b"id\n", "it lists no students"),
    ];
    for (roster, cause) in cases {
        assert_says(&ids(roster, "").unwrap_err(), cause);
    }
}
