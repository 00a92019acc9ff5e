cases:
  column-list-of-a-query:
    expect: {R6: quiet}
    before:
      src/a.rs: &query |
        pub async fn find(pool: &Pool, id: i64) -> Result<Sale, Error> {
            let sale = query_as!(
                Sale,
                r#"SELECT
                    %repeat 24: s.part%n,
                    s.id FROM sales s WHERE s.id = $1"#,
                id
            )
            .fetch_one(pool)
            .await?;
            Ok(sale)
        }
    after: {src/b.rs: *query}
  methods-left-to-do:
    expect: {R6: quiet}
    before:
      src/a.rs: &stubs |
        impl Till for Kiosk {
            %repeat 10: fn step%n(&self, sale: &Sale) -> u32 {\n    todo!()\n}
        }
    after: {src/b.rs: *stubs}
