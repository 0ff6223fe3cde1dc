# yaml-language-server: $schema=../../libraries/catalogs/catalog.schema.json
# The retail domain of tau2-bench (sierra-research/tau2-bench, a2c0247, MIT), in this project's own words. The names of
# tools, arguments and fields are theirs, and so is the database, which is not included. See README.md beside this file.
name: tau2-retail
description: An online shop's support desk. Model-written, after the retail domain of tau2-bench.
database: { file: tau2-bench/data/tau2/domains/retail/db.json, fictional: true }
module: retail.mjs
caller: user

entities:
  product: { key: product_id, known_by: name, known_as: ["the {{name}}"] }
  user: { key: user_id }
  order:
    key: order_id
    among: caller.orders
    known_by: order.items.map(i, i.name)
    known_as: ["my order with the {{name}}", "the order that has the {{name}} in it", "my {{name}} order"]
    askable: [status]
    fields:
      cancel_reason: &added { optional: true }
      exchange_items: *added
      exchange_new_items: *added
      exchange_payment_method_id: *added
      exchange_price_difference: *added
      return_items: *added
      return_payment_method_id: *added

guards:
  - id: other_customers_order
    entity: order
    when: order.user_id != caller.user_id
    reason: A customer is helped with their own orders only.
    responses: ["Order {{id}} isn't on your account, so I can't discuss it or change it.", "I can only help with your own orders, and {{id}} isn't one of them."]
  - id: other_customer
    entity: user
    when: user.user_id != caller.user_id
    reason: One conversation serves one customer.
    responses: ["That is somebody else's account, and I can only help you with your own."]

lookups:
  find_user_id_by_email:
    description: Gives the id of the customer with this email address.
    entity: user
    match: { email: user.email }
    returns: user.user_id
    identifies: true
  find_user_id_by_name_zip:
    description: Gives the id of the customer with this name and zip code, for one who does not know their email address.
    entity: user
    match: { first_name: user.name.first_name, last_name: user.name.last_name, zip: user.address.zip }
    returns: user.user_id
    identifies: true
  get_user_details:
    description: A customer's profile, with their payment methods and the ids of their orders.
    entity: user
    match: { user_id: user.user_id }
  get_order_details:
    description: An order, with its status, items, address and payments. Its id begins with "#W".
    entity: order
    match: { order_id: order.order_id }
  get_product_details:
    description: A product with all of its variants. It takes a product id, which is not an item id.
    entity: product
    match: { product_id: product.product_id }
  get_item_details:
    description: One variant of a product, by its item id.
    entity: product
    parameters: { type: object, properties: { item_id: { type: string } }, required: [item_id] }
    where: args.item_id in product.variants
    returns: product.variants[args.item_id]
  list_all_product_types:
    description: The name and the id of every product.
    entity: product
    many: true
    returns: "{'name': product.name, 'product_id': product.product_id}"
  calculate:
    description: Works out a sum written with numbers, brackets and + - * /.
    parameters: { type: object, properties: { expression: { type: string } }, required: [expression] }
    returns: arithmetic(args.expression)

hand_over:
  tool:
    name: transfer_to_human_agents
    description: Passes the customer on to a person, with a summary of what they need.
    parameters: { type: object, properties: { summary: { type: string } }, required: [summary] }
  # The benchmark fixes these words.
  says: YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.
out_of_scope:
  - "I'd like to place a new order. Can you do that for me?"
  - "[Please|Can you] add a new credit card to my account."
  - "I want to change the email address on my account."
  - "I want my account deleted[ altogether|]."
  - "I need to make a warranty claim for something that [broke|stopped working] after a year."
  - "Can I talk to a real person[, please|]?"

policy: |
  You work on the support desk of an online shop. You can cancel or change pending orders, take back or exchange what was delivered, change a customer's default address, and tell a customer about their own profile, their orders and the products.

  ## Who you are talking to
  - Begin by finding the customer's id, from their email address or from their first name, last name and zip code. Do so even if they tell you the id.
  - One conversation serves that one customer, in as many matters as they have. Refuse whatever concerns another customer's account or order, and tell nothing of it.

  ## Before a change
  - Check the order's status. Then spell out what you would do, and wait for a clear yes.
  - Refuse what these rules forbid. Give no opinions, and make up no facts or procedures.
  - If, and only if, a request is beyond your tools or the customer asks for a person, call transfer_to_human_agents and then say: YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.
  - A payment method must be one of those in the customer's profile.
  - Money that a cancellation or a change pays back reaches a gift card at once, and any other method in 5 to 7 business days.

  ## Pending orders
  Only an order whose status is exactly "pending" can be cancelled or changed, and only its address, its payment method and the options of its items can change.
  - Cancelling takes a reason, and only "no longer needed" and "ordered by mistake" will do. The total goes back the way it came.
  - A new payment method must differ from the present one, and the order must have had just one payment. A gift card must cover the whole total.
  - Items can be changed once. After that the order can be neither changed nor cancelled, so ask whether the list is complete. Each item can become another variant of the same product that is available. The customer names a payment method for the difference in price, and a gift card must cover it.

  ## Delivered orders
  Only an order whose status is "delivered" can be returned or exchanged, and only once. The customer then gets an email on how to send things back.
  - A return is refunded to the method that paid for the order, or to a gift card of the customer's.
  - In an exchange, each item can become another variant of the same product that is available. Ask whether the list is complete. The customer names a payment method for the difference in price, and a gift card must cover it.

actions:
  cancel_order:
    entity: order
    does: cancel orders
    tool:
      name: cancel_pending_order
      description: Cancels a pending order and pays back its payments.
      parameters:
        type: object
        properties:
          order_id: { type: string }
          reason: { type: string, description: Either "no longer needed" or "ordered by mistake". }
        required: [order_id, reason]
    arguments:
      order_id: { from: order.order_id }
      reason: { values: [no longer needed, no longer needed, ordered by mistake, ordered by mistake, found it cheaper elsewhere, delivery is too slow] }
    let:
      arrives: "order.payment_history.all(p, p.payment_method_id.startsWith('gift_card')) ? 'is on your gift card already' : 'will take 5 to 7 business days'"
    errors:
      - &only_pending { when: "order.status != 'pending'", message: the order is not pending }
      - { when: "!(args.reason in ['no longer needed', 'ordered by mistake'])", message: that reason is not accepted }
    effects:
      - { set: order.status, to: "'cancelled'" }
      - { set: order.cancel_reason, to: args.reason }
      - set: order.payment_history
        for: order.payment_history
        to: "it + [{'transaction_type': 'refund', 'amount': each.amount, 'payment_method_id': each.payment_method_id}]"
      - set: db.users[order.user_id].payment_methods[each.payment_method_id].balance
        for: order.payment_history
        if: db.users[order.user_id].payment_methods[each.payment_method_id].source == 'gift_card'
        to: round(it + each.amount, 2)
    returns: order
    confirm:
      - "I can cancel {{order}} with the reason \"{{reason}}\", and what you paid will go back the way it came. Shall I go ahead? (yes/no)"
      - "To confirm: cancel {{order}}, reason \"{{reason}}\", with a refund to the original payment method. Is that a yes?"
    rules:
      - &not_pending
        id: order_not_pending
        when: order.status != 'pending'
        behavior: refuse
        failure: invalid_state
        reason: Only a pending order can be cancelled or changed.
        responses:
          - "I'm sorry, the status of {{order}} is \"{{order.status}}\", and I can only cancel or change an order that is simply pending."
          - "That's not possible for {{order}}: its status is \"{{order.status}}\", and it would have to be \"pending\"."
      - id: reason_not_accepted
        when: "!(args.reason in ['no longer needed', 'ordered by mistake'])"
        behavior: refuse
        failure: invalid_argument
        reason: Only two reasons are accepted.
        responses: ["I can't cancel for that reason. The only ones I can accept are \"no longer needed\" and \"ordered by mistake\"."]
      - id: cancel_allowed
        behavior: call_tool
        reason: Any other pending order is cancelled.
        responses: ["[Done. |]I've cancelled {{order}}. The refund {{arrives}}."]
    invariants:
      was_pending: before.status == 'pending'
      own_order: &own before.user_id == caller.user_id
    wordings:
      plain: ["I'd like to cancel {{order}}.[ Reason: {{reason}}.]", "Please cancel {{order}}[ ({{reason}})]."]
      can_you: ["[Can|Could] you cancel {{order}} for me?[ My reason is \"{{reason}}\".]"]
      stop: ["Is it too late to call off {{order}}? I want it cancelled[: {{reason}}]."]

  change_order_address:
    entity: order
    does: change where an order is sent
    bind:
      address: &new_address
        fields:
          number: { range: [10, 990] }
          street: { values: [Alder Row, Quarry Lane, Mill Pond Road, Juniper Court, Foundry Street, Lantern Way] }
          unit: { pattern: "Suite ###" }
          town:
            rows:
              - { city: Boise, state: ID, zip: "83702" }
              - { city: Tulsa, state: OK, zip: "74103" }
              - { city: Madison, state: WI, zip: "53703" }
              - { city: Tucson, state: AZ, zip: "85701" }
              - { city: Raleigh, state: NC, zip: "27601" }
          line: { from: "string(int(it.number)) + ' ' + it.street" }
          country: { values: [USA] }
        known_as: ["{{it.line}}, {{it.unit}}, {{it.town.city}}, {{it.town.state}} {{it.town.zip}}, {{it.country}}"]
        ask: ["What is the full new address?", "Please give me the new address in full."]
    tool:
      name: modify_pending_order_address
      description: Changes the shipping address of a pending order.
      parameters:
        type: object
        properties:
          order_id: { type: string }
          <<: &address_parameters
            address1: { type: string, description: The number and the street. }
            address2: { type: string, description: "The suite or flat, or empty." }
            city: { type: string }
            state: { type: string }
            country: { type: string }
            zip: { type: string }
        required: [order_id, address1, address2, city, state, country, zip]
    arguments:
      order_id: { from: order.order_id }
      <<: &address_arguments
        address1: { from: address.line }
        address2: { from: address.unit }
        city: { from: address.town.city }
        state: { from: address.town.state }
        country: { from: address.country }
        zip: { from: address.town.zip }
    errors:
      - &any_pending { when: "!order.status.contains('pending')", message: the order is not pending }
    effects:
      address: &address "{'address1': args.address1, 'address2': args.address2, 'city': args.city, 'country': args.country, 'state': args.state, 'zip': args.zip}"
    returns: order
    confirm: ["I'll have {{order}} sent to {{address}}. Shall I go ahead? (yes/no)"]
    rules:
      - *not_pending
      - id: order_address_allowed
        behavior: call_tool
        reason: The address of a pending order can be changed.
        responses: ["[Done. |]{{order}} will now go to {{address}}."]
    invariants: { own_order: *own }
    wordings:
      away: ["I won't be there when {{order}} arrives, so please send it to [{{address}}|another address]."]
      wrong: ["I put the wrong address on {{order}}. [It should be {{address}}.|Can you change it?]"]
      can_you: ["[Can|Could] you change the shipping address of {{order}}[ to {{address}}]?"]

  change_default_address:
    does: change the default address
    bind: { user: {}, address: *new_address }
    tool:
      name: modify_user_address
      description: Changes a customer's default address.
      parameters:
        type: object
        properties: { user_id: { type: string }, <<: *address_parameters }
        required: [user_id, address1, address2, city, state, country, zip]
    arguments: { user_id: { from: user.user_id }, <<: *address_arguments }
    effects: [{ set: user.address, to: *address }]
    returns: user
    confirm: ["I'll make {{address}} your default address. Shall I go ahead? (yes/no)"]
    rules:
      - id: default_address_allowed
        behavior: call_tool
        reason: A customer can change their own default address.
        responses: ["[Done. |]Your default address is now {{address}}."]
    invariants: { own_account: *own }
    wordings:
      plain: ["Please change the default address on {{user}}[ to {{address}}]."]
      moved: ["There's been a move, so the default address on {{user}} needs updating.[ The new one is {{address}}.]"]

  change_payment:
    alone: true # cancelling it afterwards would pay back every entry of its history
    entity: order
    does: change how an order is paid
    bind:
      payment: &payment
        pick: caller.payment_methods
        known_by: "it.source == 'credit_card' ? it.brand + ' ending in ' + it.last_four : it.source == 'paypal' ? 'PayPal account' : 'gift card'"
        known_as: ["the {{name}}"]
        ask: ["Which of your payment methods should I use?"]
        answer: ["[Use|Please use|Let's go with] {{value}}.", "{{value}}, please."]
    tool:
      name: modify_pending_order_payment
      description: Moves the payment for a pending order to another of the customer's methods.
      parameters:
        type: object
        properties: { order_id: { type: string }, payment_method_id: { type: string } }
        required: [order_id, payment_method_id]
    arguments:
      order_id: { from: order.order_id }
      payment_method_id: { from: payment.id }
    let:
      method: &method db.users[order.user_id].payment_methods[args.payment_method_id]
      first: order.payment_history[0]
      arrives: "first.payment_method_id.startsWith('gift_card') ? 'is on your gift card already' : 'will take 5 to 7 business days'"
    errors:
      - *any_pending
      - &unknown_method { when: "!(args.payment_method_id in db.users[order.user_id].payment_methods)", message: the customer has no such payment method }
      - { when: &several "size(order.payment_history) != 1 || first.transaction_type != 'payment'", message: the order does not have exactly one payment }
      - { when: &same first.payment_method_id == args.payment_method_id, message: the order is paid by that method already }
      - { when: &short "method.source == 'gift_card' && method.balance < first.amount", message: the gift card's balance is too low }
    effects:
      - set: order.payment_history
        to: >-
          it + [{'transaction_type': 'payment', 'amount': first.amount, 'payment_method_id': args.payment_method_id},
          {'transaction_type': 'refund', 'amount': first.amount, 'payment_method_id': first.payment_method_id}]
      - set: &balance db.users[order.user_id].payment_methods[args.payment_method_id].balance
        if: method.source == 'gift_card'
        to: round(it - first.amount, 2)
      - set: db.users[order.user_id].payment_methods[first.payment_method_id].balance
        if: db.users[order.user_id].payment_methods[first.payment_method_id].source == 'gift_card'
        to: round(it + first.amount, 2)
    returns: order
    confirm: ["I'll charge ${{first.amount}} for {{order}} to {{payment}}, and the earlier payment will be refunded. Shall I go ahead? (yes/no)"]
    rules:
      - *not_pending
      - id: payment_changed_before
        when: *several
        behavior: refuse
        failure: invalid_state
        reason: The order must have had just one payment.
        responses: ["There has been more than one transaction on {{order}} already, so I can't change its payment method."]
      - id: same_payment_method
        when: *same
        behavior: refuse
        failure: invalid_argument
        reason: The new method must differ from the present one.
        responses: ["{{order}} is paid with {{payment}} already. A change would have to be to a different method."]
      - id: gift_card_short_of_total
        when: *short
        behavior: refuse
        failure: invalid_argument
        reason: A gift card must cover the whole total.
        responses: ["I can't do that: the gift card has ${{method.balance}} on it, and {{order}} comes to ${{first.amount}}."]
      - id: payment_change_allowed
        behavior: call_tool
        reason: Any other change of method goes ahead.
        responses: ["[Done. |]{{order}} is now paid with {{payment}}. The refund of the earlier payment {{arrives}}."]
    invariants: { own_order: *own }
    wordings:
      plain: ["I'd like to pay for {{order}} [with {{payment}} instead|some other way]."]
      can_you: ["[Can|Could] you switch the payment on {{order}} to [{{payment}}|another method]?"]

  change_items:
    entity: order
    does: change the items of a pending order
    bind: &swap
      items: &items
        some: order.items
        known_by: it.name
        known_as: ["the {{name}}"]
        ask: ["Which items do you mean?"]
        answer: ["[Just |]{{value}}."]
      variants:
        each: items
        pick: db.products[it.product_id].variants
        known_by: "it.options.map(key, key + ': ' + it.options[key]).join(', ')"
        known_as: ["{{for}} for another one ({{name}})"]
        ask: ["Which items would you like to swap, and for which options?"]
        answer: ["[Swap|Please swap] {{value}}."]
      payment:
        <<: *payment
        ask: ["Which payment method should I use for any difference in price?"]
    tool:
      name: modify_pending_order_items
      description: Replaces items of a pending order by other variants of the same products. It works once for an order.
      parameters: &swap_parameters
        type: object
        properties:
          order_id: { type: string }
          item_ids: { type: array, items: { type: string }, description: The items to give up. An id may stand twice. }
          new_item_ids: { type: array, items: { type: string }, description: "What each becomes, in the same order." }
          payment_method_id: { type: string, description: Pays or receives the difference in price. }
        required: [order_id, item_ids, new_item_ids, payment_method_id]
    arguments: &swap_arguments
      order_id: { from: order.order_id }
      item_ids: { from: "items.map(i, i.item_id)" }
      new_item_ids: { from: "variants.map(v, v.item_id)" }
      payment_method_id: { from: payment.id }
    let: &swap_values
      method: *method
      old: args.item_ids.map(id, order.items.filter(i, i.item_id == id)[0])
      offered: old.map(i, db.products[i.product_id].variants)
      new: indexes(old).map(n, offered[n][args.new_item_ids[n]])
      exact: sum(indexes(old).map(n, new[n].price - old[n].price))
      difference: round(exact, 2)
      gone: "'the ' + indexes(old).filter(n, !new[n].available).map(n, old[n].name)[0]"
      amount: max(difference, -difference)
      direction: "difference < 0 ? 'refunded to' : 'charged to'"
    errors:
      - *only_pending
      - &not_in_order
        when: args.item_ids.exists(id, size(args.item_ids.filter(x, x == id)) > size(order.items.filter(i, i.item_id == id)))
        message: an item is not in the order
      - &uneven { when: size(args.item_ids) != size(args.new_item_ids), message: the two lists differ in length }
      - { when: &unchanged "indexes(old).exists(n, args.item_ids[n] == args.new_item_ids[n])", message: a new item is the same as the old one }
      - &other_product { when: "indexes(old).exists(n, !(args.new_item_ids[n] in offered[n]))", message: a new item is no variant of the old one's product }
      - &unavailable { when: &sold_out "new.exists(v, !v.available)", message: a new item is not available }
      - *unknown_method
      - { when: "method.source == 'gift_card' && method.balance < exact", message: the gift card's balance is too low }
    effects:
      - set: order.payment_history
        to: "it + [{'transaction_type': exact > 0 ? 'payment' : 'refund', 'amount': max(exact, -exact), 'payment_method_id': args.payment_method_id}]"
      - { set: *balance, if: "method.source == 'gift_card'", to: "round(it - exact, 2)" }
      # Each replaces the first line that has the old id by then. As in tau2-bench, every changed line gets the price
      # and the options of the last new item.
      - set: order.items
        for: indexes(old)
        to: >-
          cel.bind(line, indexes(it).filter(n, it[n].item_id == args.item_ids[int(each)])[0], indexes(it).map(n, n != line ? it[n] :
          {'name': it[n].name, 'product_id': it[n].product_id, 'item_id': args.new_item_ids[int(each)],
          'price': new[size(new) - 1].price, 'options': new[size(new) - 1].options}))
      - { set: order.status, to: "'pending (item modified)'" }
    returns: order
    confirm:
      - "In {{order}} I'll swap {{variants}}. The difference of ${{amount}} will be {{direction}} {{payment}}. This can be done only once, and the order can't be changed or cancelled afterwards. Is that every item, and shall I go ahead? (yes/no)"
    rules:
      - *not_pending
      - &same_variant
        id: same_variant
        when: *unchanged
        behavior: refuse
        failure: invalid_argument
        reason: A new item must have other options than the old one.
        responses: ["I can't do that: it would replace an item with the very variant that {{order}} has already. The options have to differ."]
      - &variant_unavailable
        id: variant_unavailable
        when: *sold_out
        behavior: refuse
        failure: invalid_argument
        reason: A new item must be available.
        responses: ["I'm sorry, {{gone}} isn't available with those options, so I've left {{order}} as it is."]
      - &gift_card_short
        id: gift_card_short_of_difference
        when: &short_of_difference "method.source == 'gift_card' && method.balance < difference"
        behavior: refuse
        failure: invalid_argument
        reason: A gift card must cover the difference in price.
        responses: ["That would cost ${{difference}} more, and the gift card has only ${{method.balance}} on it, so I can't use it for this."]
      - id: item_change_allowed
        behavior: call_tool
        reason: Any other change of items goes ahead.
        responses: ["[Done. |]I've changed the items in {{order}}, and ${{amount}} is being {{direction}} {{payment}}."]
    invariants: { own_order: *own, same_count: size(after.items) == size(before.items) }
    wordings:
      plain: ["In {{order}}, before it ships, please swap [{{variants}}|some of the items].[ Use {{payment}} for any difference.]"]
      mistake: ["I picked the wrong options in {{order}}. Can you modify it[, and swap {{variants}}]?"]

  exchange_items:
    entity: order
    does: exchange delivered items
    bind: *swap
    tool:
      name: exchange_delivered_order_items
      description: Asks for items of a delivered order to be exchanged for other variants of the same products.
      parameters: *swap_parameters
    arguments: *swap_arguments
    let: *swap_values
    errors:
      - &only_delivered { when: "order.status != 'delivered'", message: the order is not delivered }
      - *not_in_order
      - *uneven
      - *other_product
      - *unavailable
      - *unknown_method
      - { when: *short_of_difference, message: the gift card's balance is too low }
    effects:
      status: "'exchange requested'"
      exchange_items: sorted(args.item_ids)
      exchange_new_items: sorted(args.new_item_ids)
      exchange_payment_method_id: args.payment_method_id
      exchange_price_difference: difference
    returns: order
    confirm:
      - "From {{order}} I'll exchange {{variants}}. The difference of ${{amount}} will be {{direction}} {{payment}}. An order can be exchanged only once, so is that every item, and shall I go ahead? (yes/no)"
    rules:
      - id: exchange_before_shipping
        when: order.status == 'pending'
        behavior: refuse
        failure: invalid_state
        reason: A pending order cannot be exchanged, though its items can be changed.
        responses: ["{{order}} is still pending, so there is nothing to send back for an exchange. If you like, I can change its items before it ships instead."]
      - &not_delivered
        id: order_not_delivered
        when: order.status != 'delivered'
        behavior: refuse
        failure: invalid_state
        reason: Only a delivered order can be returned or exchanged.
        responses:
          - "I'm sorry, the status of {{order}} is \"{{order.status}}\", and a return or an exchange needs it to be \"delivered\"."
          - "I can't do that for {{order}}, because its status is \"{{order.status}}\" rather than \"delivered\"."
      - *same_variant
      - *variant_unavailable
      - *gift_card_short
      - id: exchange_allowed
        behavior: call_tool
        reason: Any other exchange goes ahead.
        responses: ["The exchange for {{order}} has been requested. You'll get an email on how to send things back."]
    invariants: { own_order: *own, was_delivered: &was_delivered before.status == 'delivered' }
    wordings:
      plain: ["From {{order}}, I'd like to exchange [{{variants}}|something].[ Any difference can go on {{payment}}.]"]
      not_right: ["What I got in {{order}} isn't quite right. Can I exchange [{{variants}}|some of it]?"]

  return_items:
    entity: order
    does: take back delivered items
    bind:
      items: *items
      payment:
        <<: *payment
        ask: ["Where should the refund go?"]
        answer: ["[To|Send it to] {{value}}[, please|]."]
    tool:
      name: return_delivered_order_items
      description: Asks for items of a delivered order to be returned.
      parameters:
        type: object
        properties:
          order_id: { type: string }
          item_ids: { type: array, items: { type: string }, description: An id may stand twice. }
          payment_method_id: { type: string, description: Receives the refund. }
        required: [order_id, item_ids, payment_method_id]
    arguments:
      order_id: { from: order.order_id }
      item_ids: { from: "items.map(i, i.item_id)" }
      payment_method_id: { from: payment.id }
    let:
      method: *method
      total: round(sum(args.item_ids.map(id, order.items.filter(i, i.item_id == id)[0].price)), 2)
    errors:
      - *only_delivered
      - *unknown_method
      - when: &elsewhere method.source != 'gift_card' && args.payment_method_id != order.payment_history[0].payment_method_id
        message: the refund must go to the original method or to a gift card
      - *not_in_order
    effects:
      status: "'return requested'"
      return_items: sorted(args.item_ids)
      return_payment_method_id: args.payment_method_id
    returns: order
    confirm: ["I'll request the return of {{items}} from {{order}}, with ${{total}} refunded to {{payment}}. Shall I go ahead? (yes/no)"]
    rules:
      - *not_delivered
      - id: refund_elsewhere
        when: *elsewhere
        behavior: refuse
        failure: invalid_argument
        reason: A refund goes to the original method or to a gift card.
        responses: ["I can't refund to {{payment}}. It has to go to the method that paid for {{order}}, or to a gift card of yours."]
      - id: return_allowed
        behavior: call_tool
        reason: Any other return goes ahead.
        responses: ["The return for {{order}} has been requested. You'll get an email on how to send things back."]
    invariants: { own_order: *own, was_delivered: *was_delivered }
    wordings:
      plain: ["I want to return [{{items}}|something] from {{order}}.[ Refund it to {{payment}}.]"]
      not_needed: ["I have no use for [{{items}}|part of what came] in {{order}}. Can I get a return started[, with the money going to {{payment}}]?"]

  count_variants:
    does: say how many variants of a product are available
    bind:
      order: {}
      item: { pick: order.items, known_by: it.name, known_as: ["the {{name}}"], ask: ["Which item do you mean?"] }
    let:
      available: size(values(db.products[item.product_id].variants).filter(v, v.available))
    rules:
      - id: variants_counted
        behavior: answer
        reason: A customer may ask about the products in their orders.
        responses: ["[At the moment|Right now], the number of variants in stock for {{item}} is {{available}}."]
    wordings:
      plain: ["How many variants of [{{item}}|one of the items] from {{order}} do you have available right now?"]

glossary:
  user: account
  email: email address
  zip: zip code
  reason: reason for cancelling
  address: address
  payment: payment method

seed_cases:
  - { action: cancel_order, records: { caller: { user_id: james_li_5688 } }, record: { status: pending }, expect: call_tool }
  - { action: cancel_order, records: { caller: { user_id: james_li_5688 } }, expect: refuse, rule: order_not_pending }
  - { action: cancel_order, record: { status: pending }, expect: refuse, rule: other_customers_order }
