cases:
  routes:
    expect: {R7: quiet, COST: quiet}
    after:
      config/routes.rb: |
        Shop::Application.routes.draw do
          root to: "pages#home"
          %repeat 80: resources :shelf%n
          %repeat 80: get "/page%n", to: "pages#show%n"
        end
  long-block-belongs-to-its-method:
    expect: {R7: violated}
    after:
      lib/shop/year.rb: |
        def close(books)
          books.each do |book|
            %repeat 160: book.post_%n(book.day)
          end
        end
